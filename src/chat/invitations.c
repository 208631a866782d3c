#include "chat/invitations.h"

#include <inttypes.h>
#include <string.h>

/* Before a place. The value is the time, "room" or "direct", and a digest of the inviter, with
 * spaces between. */
#define KEY_PREFIX "invitation:"

#define TOO_MANY_WITHOUT_GAME \
    "too many rooms that you invited me to have had no game; play in one, or remove me from one"
#define TOO_MANY_ROOMS "I am in too many rooms that you invited me to; remove me from one"
#define ACCOUNT_IS_FULL "I am in as many rooms as I can be"

enum {
    REFUSED_MAX = 10000
};

typedef struct {
    int64_t time;
    gboolean direct;
    char *inviter; /* The digest. */
} Record;

struct Invitations {
    Chat *chat;
    const ChatContext *context;
    AccountState state;
    GHashTable *records; /* By place. */
    GHashTable *refused; /* The digests of those who have been told of a refusal. */
};

/* Some of the bot's rooms. */
typedef struct {
    int count;
    int without_game;
    const char *longest_unused;
    int64_t last_use; /* Of that one. */
} Tally;

static void record_free(gpointer data)
{
    Record *record = data;

    g_free(record->inviter);
    g_free(record);
}

static void add_record(Invitations *invitations, const char *place, Record record)
{
    g_hash_table_insert(invitations->records, g_strdup(place), g_memdup2(&record, sizeof record));
}

Invitations *invitations_new(Chat *chat, const ChatContext *context)
{
    Invitations *invitations = g_new(Invitations, 1);

    *invitations = (Invitations){
        .chat = chat,
        .context = context,
        .state = {context->state, chat->account},
        .records = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, record_free),
        .refused = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };

    g_auto(GStrv) places = account_state_list(&invitations->state, KEY_PREFIX);
    for (char **place = places; *place != NULL; place++) {
        g_autofree char *value = account_state_get(&invitations->state, KEY_PREFIX, *place);
        g_auto(GStrv) words = g_strsplit(value != NULL ? value : "", " ", 3);
        if (g_strv_length(words) == 3)
            add_record(invitations, *place,
                       (Record){g_ascii_strtoll(words[0], NULL, 10),
                                strcmp(words[1], "direct") == 0, g_strdup(words[2])});
    }
    return invitations;
}

void invitations_free(Invitations *invitations)
{
    g_hash_table_unref(invitations->records);
    g_hash_table_unref(invitations->refused);
    g_free(invitations);
}

gboolean invitations_has(const Invitations *invitations, const char *place)
{
    return g_hash_table_contains(invitations->records, place);
}

void invitations_forget_room(Invitations *invitations, const char *place)
{
    if (!g_hash_table_remove(invitations->records, place))
        return;
    account_state_put(&invitations->state, KEY_PREFIX, place, NULL);
    chat_wake(invitations->context);
}

/* The invitation counts as a use, so that a new room is not the first to go. */
static void count_room(Tally *tally, const char *place, const Record *record, ChatRoomUse use)
{
    int64_t last_use = MAX(use.last_command, record != NULL ? record->time : 0);

    tally->count++;
    tally->without_game += !use.had_game;
    if (tally->longest_unused == NULL || last_use < tally->last_use) {
        tally->longest_unused = place;
        tally->last_use = last_use;
    }
}

/* The rooms of the invitation's kind that this inviter has brought the bot into. */
static Tally tally_share(const Invitations *invitations, const Invitation *invitation,
                         const char *inviter)
{
    Tally tally = {0};

    for (guint i = 0; i < invitation->rooms->len; i++) {
        const char *place = invitation->rooms->pdata[i];
        const Record *record = g_hash_table_lookup(invitations->records, place);
        if (record != NULL && record->direct == invitation->direct &&
            strcmp(record->inviter, inviter) == 0)
            count_room(&tally, place, record,
                       chat_room_use(invitations->context, invitations->chat, place));
    }
    return tally;
}

static Tally tally_without_game(const Invitations *invitations, const GPtrArray *rooms)
{
    Tally tally = {0};

    for (guint i = 0; i < rooms->len; i++) {
        const char *place = rooms->pdata[i];
        ChatRoomUse use = chat_room_use(invitations->context, invitations->chat, place);
        if (!use.had_game)
            count_room(&tally, place, g_hash_table_lookup(invitations->records, place), use);
    }
    return tally;
}

static InvitationVerdict decide(const Invitations *invitations, const Invitation *invitation,
                                const char *inviter)
{
    Tally share = tally_share(invitations, invitation, inviter);

    if (invitation->direct && share.count >= INVITATIONS_DIRECT_MAX)
        return (InvitationVerdict){.leave = share.longest_unused};
    if (!invitation->direct && share.count >= INVITATIONS_ROOMS_MAX)
        return (InvitationVerdict){.refusal = TOO_MANY_ROOMS};
    if (!invitation->direct && share.without_game >= INVITATIONS_WITHOUT_GAME_MAX)
        return (InvitationVerdict){.refusal = TOO_MANY_WITHOUT_GAME};
    if (!invitation->is_full)
        return (InvitationVerdict){0};

    const char *spare = tally_without_game(invitations, invitation->rooms).longest_unused;
    return (InvitationVerdict){.refusal = spare == NULL ? ACCOUNT_IS_FULL : NULL, .leave = spare};
}

static void remember(Invitations *invitations, const Invitation *invitation, const char *inviter)
{
    int64_t now = chat_now(invitations->context);
    g_autofree char *value =
        g_strdup_printf("%" PRId64 " %s %s", now, invitation->direct ? "direct" : "room", inviter);

    add_record(invitations, invitation->place,
               (Record){now, invitation->direct, g_strdup(inviter)});
    account_state_put(&invitations->state, KEY_PREFIX, invitation->place, value);
    chat_wake(invitations->context);
}

InvitationVerdict invitations_judge(Invitations *invitations, const Invitation *invitation)
{
    g_autofree char *inviter = account_state_digest(invitation->inviter);
    InvitationVerdict verdict = decide(invitations, invitation, inviter);

    if (verdict.refusal == NULL) {
        g_hash_table_remove(invitations->refused, inviter);
        remember(invitations, invitation, inviter);
        return verdict;
    }
    if (g_hash_table_size(invitations->refused) >= REFUSED_MAX)
        g_hash_table_remove_all(invitations->refused);
    verdict.is_news = g_hash_table_add(invitations->refused, g_steal_pointer(&inviter));
    return verdict;
}
