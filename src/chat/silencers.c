#include "chat/silencers.h"

/* Before a place. The value is the digest of an identity, so that nothing here names someone who
 * has asked to be forgotten. */
#define KEY_PREFIX "silencer:"

struct Silencers {
    Chat *chat;
    const ChatContext *context;
    AccountState state;
    GHashTable *by_place;
};

Silencers *silencers_new(Chat *chat, const ChatContext *context)
{
    Silencers *silencers = g_new(Silencers, 1);

    *silencers = (Silencers){chat,
                             context,
                             {context->state, chat->account},
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};

    g_auto(GStrv) places = account_state_list(&silencers->state, KEY_PREFIX);
    for (char **place = places; *place != NULL; place++)
        g_hash_table_insert(silencers->by_place, g_strdup(*place),
                            account_state_get(&silencers->state, KEY_PREFIX, *place));
    return silencers;
}

void silencers_free(Silencers *silencers)
{
    g_hash_table_unref(silencers->by_place);
    g_free(silencers);
}

const char *silencers_find(const Silencers *silencers, const char *place)
{
    return g_hash_table_lookup(silencers->by_place, place);
}

void silencers_note(Silencers *silencers, const char *place, const char *identity)
{
    if (identity == NULL || silencers_find(silencers, place) != NULL)
        return;

    char *digest = account_state_digest(identity);
    g_hash_table_insert(silencers->by_place, g_strdup(place), digest);
    account_state_put(&silencers->state, KEY_PREFIX, place, digest);
    chat_wake(silencers->context);
}

void silencers_clear(Silencers *silencers, const char *place)
{
    if (!g_hash_table_remove(silencers->by_place, place))
        return;
    account_state_put(&silencers->state, KEY_PREFIX, place, NULL);
    chat_wake(silencers->context);
}

void silencers_forget_room(Silencers *silencers, const char *place)
{
    if (silencers_find(silencers, place) != NULL &&
        !chat_room_use(silencers->context, silencers->chat, place).had_game)
        silencers_clear(silencers, place);
}
