#include "chat/xmpp/content.h"

#include <string.h>

#include "base/text.h"
#include "chat/chat.h"

#define NS_OMEMO_2 "urn:xmpp:omemo:2"

/* One emoji: a flag, a symbol or a keycap, and then whatever modifies it or is joined to it. */
#define EMOJI \
    "(?:[\\x{1F1E6}-\\x{1F1FF}]{2}|[^\\x00-\\x7F\\pL\\pN]|[0-9#*]\\x{FE0F}?\\x{20E3})" \
    "(?:[\\x{FE0F}\\x{1F3FB}-\\x{1F3FF}\\x{E0020}-\\x{E007F}]|\\x{200D}.)*"

enum {
    /* Shorter ids may come from a counter that starts again with the client. */
    UNIQUE_ID_BYTES = 16,
    STORED_ID_BYTES_MAX = 128,
    REACTIONS_MAX = 16,
};

/* The newer OMEMO also encrypts typing notices and receipts. What a person wrote comes with a body
 * for the clients that cannot read it, and is never marked as not worth storing. */
static gboolean is_mere_notice(Stanza *message, const char *body)
{
    return body == NULL && (stanza_child(message, "no-store", NS_HINTS) != NULL ||
                            stanza_child(message, "encrypted", NS_OMEMO_2) != NULL);
}

static gboolean is_encrypted(Stanza *message, const char *body)
{
    Stanza *omemo = stanza_child(message, "encrypted", NULL);

    /* With no payload, an OMEMO message only carries keys. */
    if (omemo != NULL)
        return stanza_child(omemo, "payload", NULL) != NULL && !is_mere_notice(message, body);
    return stanza_child(message, "x", "jabber:x:encrypted") != NULL ||
           stanza_child(message, "openpgp", NULL) != NULL ||
           (body != NULL && (stanza_child(message, "encryption", NS_EME) != NULL ||
                             g_str_has_prefix(body, "?OTR")));
}

static gint64 read_offset(Stanza *range, const char *name, glong length)
{
    const char *text = stanza_attribute(range, name);
    gint64 offset = -1;

    if (text != NULL)
        g_ascii_string_to_signed(text, 10, 0, length, &offset, NULL);
    return offset;
}

/* XEP-0428 counts in code points. */
static void cut_range(Stanza *message, char *body)
{
    Stanza *range =
        stanza_child(stanza_child_with(message, "fallback", "for", NS_REPLY), "body", NULL);
    glong length = range != NULL ? g_utf8_strlen(body, -1) : 0;
    gint64 start = read_offset(range, "start", length);
    gint64 end = read_offset(range, "end", length);

    if (start >= 0 && end > start) {
        const char *rest = g_utf8_offset_to_pointer(body, end);
        memmove(g_utf8_offset_to_pointer(body, start), rest, strlen(rest) + 1);
    }
}

/* Quoted lines are a surer guide than the stated range, which Dino 0.4 counts in bytes. The range
 * is also outside the ciphertext, so with it a server could cut talk down to a command. */
static void cut_quotation(Stanza *message, char *body, gboolean in_clear)
{
    const char *rest = chat_skip_quotation(body);

    if (rest != body && stanza_child(message, "reply", NS_REPLY) != NULL)
        memmove(body, rest, strlen(rest) + 1);
    else if (in_clear)
        cut_range(message, body);
}

static char *bounded(const char *id)
{
    return id != NULL && strlen(id) > STORED_ID_BYTES_MAX
               ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, id, -1)
               : g_strdup(id);
}

const char *content_origin_id(Stanza *message)
{
    const char *origin = stanza_attribute(stanza_child(message, "origin-id", NS_SID), "id");

    return origin != NULL ? origin : stanza_attribute(message, "id");
}

/* The sender's own id comes first: a client that resends gets a new one from the archive. */
static char *delivery_id(Stanza *message, const char *sender, const char *body,
                         const char *archive_id)
{
    const char *origin = content_origin_id(message);

    if (origin == NULL || strlen(origin) < UNIQUE_ID_BYTES)
        return bounded(archive_id);

    g_autofree char *id = g_strdup_printf("%s %s %x", sender, origin, g_str_hash(body));
    return bounded(id);
}

gboolean content_read(Content *content, Stanza *message, const char *decrypted, const char *sender,
                      const char *archive_id)
{
    g_autofree char *body =
        decrypted != NULL ? g_strdup(decrypted)
                          : stanza_text(stanza_child(message, "body", xmpp_stanza_get_ns(message)));
    gboolean in_clear = decrypted == NULL;

    /* On these, a body is only a note for clients that lack the feature. */
    if (stanza_child(message, "reactions", NULL) != NULL ||
        stanza_child(message, "retract", NULL) != NULL)
        return FALSE;
    if (in_clear && is_encrypted(message, body))
        return TRUE;
    if (body == NULL || *body == '\0' || (in_clear && stanza_child(message, "encrypted", NULL)))
        return FALSE;

    cut_quotation(message, body, in_clear);
    *content = (Content){
        .text = text_clean(body),
        .id = delivery_id(message, sender, body, archive_id),
        .handle = bounded(stanza_attribute(message, "id")),
        .edits = bounded(stanza_attribute(stanza_child(message, "replace", NS_CORRECT), "id")),
        .reply_to = g_strdup(stanza_attribute(stanza_child(message, "reply", NS_REPLY), "id")),
    };
    return TRUE;
}

static void reaction_clear(gpointer data)
{
    Reaction *reaction = data;

    g_free(reaction->emoji);
    g_free(reaction->id);
}

static GArray *reactions_new(void)
{
    GArray *reactions = g_array_new(FALSE, FALSE, sizeof(Reaction));

    g_array_set_clear_func(reactions, reaction_clear);
    return reactions;
}

static void add_reaction(GArray *reactions, const char *text, const char *sender,
                         const char *target)
{
    if (strlen(text) > CHAT_REACTION_BYTES_MAX)
        return;

    char *emoji = text_clean(text);
    /* A person's other client may repeat the emoji with or without a variation selector. */
    g_autofree char *folded = text_fold(emoji);
    g_autofree char *id = g_strjoin(" ", sender, target, folded, NULL);
    Reaction reaction = {emoji, bounded(id), target};
    g_array_append_val(reactions, reaction);
}

GArray *content_reactions(Stanza *message, const char *sender)
{
    Stanza *set = stanza_child(message, "reactions", NS_REACTIONS);
    const char *target = stanza_attribute(set, "id");

    if (target == NULL)
        return NULL;

    GArray *reactions = reactions_new();
    for (Stanza *element = stanza_child(set, "reaction", NULL);
         element != NULL && reactions->len < REACTIONS_MAX;
         element = stanza_sibling(element, "reaction", NULL)) {
        g_autofree char *text = stanza_text(element);
        add_reaction(reactions, text, sender, target);
    }
    return reactions;
}

GArray *content_encrypted_reactions(Stanza *message, const char *decrypted, const char *sender,
                                    const char *target)
{
    const char *rest = strchr(decrypted, '\n');

    /* A typed message has a body for the clients that cannot decrypt it. */
    if (*decrypted != '>' || rest == NULL || *++rest == '\0' || !g_utf8_validate(rest, -1, NULL) ||
        stanza_child(message, "body", xmpp_stanza_get_ns(message)) != NULL)
        return NULL;

    g_autoptr(GRegex) pattern = g_regex_new(EMOJI, G_REGEX_ANCHORED, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GArray) reactions = reactions_new();
    gsize read = 0;

    g_regex_match(pattern, rest, 0, &match);
    for (int i = 0; i < REACTIONS_MAX && g_match_info_matches(match); i++) {
        g_autofree char *emoji = g_match_info_fetch(match, 0);
        read += strlen(emoji);
        if (target != NULL)
            add_reaction(reactions, emoji, sender, target);
        g_match_info_next(match, NULL);
    }
    return rest[read] == '\0' ? g_steal_pointer(&reactions) : NULL;
}

void content_clear(Content *content)
{
    g_free(content->text);
    g_free(content->id);
    g_free(content->handle);
    g_free(content->edits);
    g_free(content->reply_to);
}
