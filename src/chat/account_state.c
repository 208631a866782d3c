#include "chat/account_state.h"

char *account_state_get(const AccountState *state, const char *prefix, const char *name)
{
    g_autofree char *key = g_strconcat(prefix, name, NULL);

    return state->store != NULL ? state->store->get(state->store, state->account, key) : NULL;
}

void account_state_put(const AccountState *state, const char *prefix, const char *name,
                       const char *value)
{
    g_autofree char *key = g_strconcat(prefix, name, NULL);

    if (state->store != NULL)
        state->store->put(state->store, state->account, key, value);
}

char *account_state_digest(const char *text)
{
    g_autofree char *whole = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);

    return g_strndup(whole, 32);
}

GStrv account_state_list(const AccountState *state, const char *prefix)
{
    return state->store != NULL ? state->store->list(state->store, state->account, prefix)
                                : g_new0(char *, 1);
}
