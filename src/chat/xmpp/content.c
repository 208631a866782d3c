#include "chat/xmpp/content.h"

#include <string.h>

#include "base/text.h"
#include "chat/chat.h"

enum {
    /* Shorter ids may come from a counter that starts again with the client. */
    UNIQUE_ID_BYTES = 16,
    STORED_ID_BYTES_MAX = 128,
    REACTIONS_MAX = 16,
};

static gboolean is_encrypted(Stanza *message, const char *body)
{
    Stanza *omemo = stanza_child(message, "encrypted", NULL);

    /* With no payload, an OMEMO message only carries keys. */
    if (omemo != NULL)
        return stanza_child(omemo, "payload", NULL) != NULL;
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
static void cut_quotation(Stanza *message, char *body)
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

    /* The range is outside the ciphertext, so with it a server could cut talk down to a command. */
    if (in_clear)
        cut_quotation(message, body);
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

static void add_reaction(GArray *reactions, Stanza *element, const char *sender, const char *target)
{
    g_autofree char *text = stanza_text(element);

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

    GArray *reactions = g_array_new(FALSE, FALSE, sizeof(Reaction));
    g_array_set_clear_func(reactions, reaction_clear);
    for (Stanza *element = stanza_child(set, "reaction", NULL);
         element != NULL && reactions->len < REACTIONS_MAX;
         element = stanza_sibling(element, "reaction", NULL))
        add_reaction(reactions, element, sender, target);
    return reactions;
}

void content_clear(Content *content)
{
    g_free(content->text);
    g_free(content->id);
    g_free(content->handle);
    g_free(content->edits);
    g_free(content->reply_to);
}
