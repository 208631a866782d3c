#include "host/core/relays.h"

#include "base/log.h"
#include "base/text.h"

/* Bold marks, up to two tags in brackets, and a name in angle brackets, which may begin with the
 * sign of an IRC rank. */
#define RELAYED_LINE \
    "^[ *]*(?<tags>(?:\\[[^\\]\\n]{1,40}\\] *){0,2})\\**<[ " \
    "@+%~&]?(?<name>[^>\\n]{1,100})>\\**:?(?:\\s+|$)"

enum {
    SPEAKERS_MAX = 1000 /* In all places together. Whoever has been silent longest gives way. */
};

typedef struct {
    const Chat *chat;
    char *place;
    char *identity;
    char *name;
} Speaker;

struct Relays {
    GRegex *line;
    GQueue speakers; /* The latest first. */
    char *complaint; /* The last one that was logged. */
};

static void speaker_free(gpointer data)
{
    Speaker *speaker = data;

    g_free(speaker->place);
    g_free(speaker->identity);
    g_free(speaker->name);
    g_free(speaker);
}

Relays *relays_new(void)
{
    Relays *relays = g_new0(Relays, 1);

    relays->line = g_regex_new(RELAYED_LINE, 0, 0, NULL);
    return relays;
}

void relays_free(Relays *relays)
{
    g_regex_unref(relays->line);
    g_queue_clear_full(&relays->speakers, speaker_free);
    g_free(relays->complaint);
    g_free(relays);
}

/* On a network with one realm, the operator may leave its name off an account's. */
static gboolean is_address_of(const Chat *chat, const char *entry, const char *address)
{
    g_autofree char *wanted = g_utf8_strdown(entry, -1);
    g_autofree char *given = g_utf8_strdown(address, -1);

    if (chat->realm != NULL && strchr(wanted, '@') == NULL)
        given[strcspn(given, "@")] = '\0';
    return g_str_equal(wanted, given);
}

/* The entry of the config that the sender is, or NULL. Anyone can take a nick, so one counts only
 * where the bot could have no better proof. */
static const char *entry_of(Relays *relays, const Chat *chat, const ChatEvent *event)
{
    const ChatUser *sender = &event->sender;
    gboolean nick_is_all =
        sender->address == NULL && (event->place.anonymous || event->place.nicks_only);
    const char *by_nick = NULL;

    for (const char *const *entry = chat->relays; entry != NULL && *entry != NULL; entry++) {
        if (sender->address != NULL && is_address_of(chat, *entry, sender->address))
            return *entry;
        if (strchr(*entry, '@') == NULL && g_ascii_strcasecmp(*entry, sender->name) == 0)
            by_nick = *entry;
    }
    if (by_nick != NULL && !nick_is_all && log_is_news(&relays->complaint, by_nick))
        log_warning(
            "someone has the nick of the relay %s, and is not taken for it: here a relay must "
            "be logged in, and be listed by its account or address",
            by_nick);
    return nick_is_all ? by_nick : NULL;
}

static int has_identity(gconstpointer speaker, gconstpointer identity)
{
    return strcmp(((const Speaker *)speaker)->identity, identity);
}

static void remember(Relays *relays, const Chat *chat, const ChatEvent *event)
{
    GList *known =
        g_queue_find_custom(&relays->speakers, event->sender.identities[0], has_identity);
    Speaker *speaker = g_new(Speaker, 1);

    *speaker = (Speaker){chat, g_strdup(event->place.address),
                         g_strdup(event->sender.identities[0]), g_strdup(event->sender.name)};
    if (known == NULL && relays->speakers.length == SPEAKERS_MAX)
        known = relays->speakers.tail;
    if (known != NULL) {
        speaker_free(known->data);
        g_queue_delete_link(&relays->speakers, known);
    }
    g_queue_push_head(&relays->speakers, speaker);
}

/* Relays put invisible characters into names, so that they notify nobody. Folding drops those. */
static void read_speaker(const Relays *relays, const Chat *chat, const char *entry,
                         Unwrapped *unwrapped)
{
    ChatEvent *event = &unwrapped->event;
    g_autofree char *folded = text_fold(event->text);
    g_autoptr(GMatchInfo) match = NULL;

    if (!g_regex_match(relays->line, folded, 0, &match))
        return;

    g_autofree char *start = g_match_info_fetch(match, 0);
    g_autofree char *tags = g_strstrip(g_match_info_fetch_named(match, "tags"));
    g_autofree char *name = g_strstrip(g_match_info_fetch_named(match, "name"));
    g_autofree char *relay = g_utf8_strdown(entry, -1);
    g_autofree char *scope =
        g_strjoin("\n", chat->account, event->place.address, relay, tags, NULL);
    if (!text_is_visible(name))
        return;
    unwrapped->identity = chat_relayed_identity(scope, name);
    unwrapped->name = text_line(name, TEXT_NAME_MAX);
    event->sender =
        (ChatUser){.identities = {unwrapped->identity}, .name = unwrapped->name, .relayed = TRUE};
    event->text = text_skip_folded(event->text, strlen(start));
}

Unwrapped relays_unwrap(Core *core, const Chat *chat, const ChatEvent *event)
{
    Unwrapped unwrapped = {.event = *event};
    const char *entry = event->place.room == NULL && !event->sender.relayed
                            ? entry_of(core->relays, chat, event)
                            : NULL;

    if (entry != NULL) {
        /* Though the bot may be alone with the relay, a whole room is listening. */
        unwrapped.event.place.direct = FALSE;
        unwrapped.event.moderates = FALSE;
        if (event->text != NULL && !event->is_reaction)
            read_speaker(core->relays, chat, entry, &unwrapped);
    }
    if (unwrapped.event.sender.relayed) {
        unwrapped.event.moderates = FALSE;
        remember(core->relays, chat, &unwrapped.event);
    }
    return unwrapped;
}

void unwrapped_clear(Unwrapped *unwrapped)
{
    g_free(unwrapped->identity);
    g_free(unwrapped->name);
}

/* Passes people on to another visitor, and notes their names. */
typedef struct {
    ChatVisitor *visit;
    void *data;
    GHashTable *names;
} Roll;

static void note_name(void *data, const ChatUser *user)
{
    Roll *roll = data;

    g_hash_table_add(roll->names, g_strdup(user->name));
    roll->visit(roll->data, user);
}

/* Someone who is really there has the better claim to a name. */
void relays_people(Core *core, Chat *chat, const char *place, const char *key, ChatVisitor *visit,
                   void *data)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    chat->ops->people(chat, place, key, note_name, &(Roll){visit, data, names});
    for (const GList *link = core->relays->speakers.head; link != NULL; link = link->next) {
        const Speaker *speaker = link->data;
        if (speaker->chat == chat && g_str_equal(speaker->place, place) &&
            !g_hash_table_contains(names, speaker->name))
            visit(data, &(ChatUser){.identities = {speaker->identity},
                                    .name = speaker->name,
                                    .relayed = TRUE});
    }
}
