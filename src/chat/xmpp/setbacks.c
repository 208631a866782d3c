#include "chat/xmpp/setbacks.h"

#include "base/log.h"

enum {
    FIRST_REST_MS = 500,
    /* About eight minutes, with the default ping_seconds as the longest rest. */
    TRIES_MAX = 12,
    /* A place that has not bounced for this long starts afresh, in the log too. */
    FORGET_SECONDS = 3600,
};

typedef struct {
    Account *account;
    char *place;
    int tries; /* Since the last delivery. */
    Backoff backoff;
    gboolean resting;
    gboolean told_of_retry;
    gboolean told_of_loss;
    guint timer;
} Setback;

static void setback_free(gpointer data)
{
    Setback *setback = data;

    g_clear_handle_id(&setback->timer, g_source_remove);
    g_free(setback->place);
    g_free(setback);
}

GHashTable *setbacks_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, setback_free);
}

gboolean setbacks_is_resting(const Account *account, const char *place)
{
    const Setback *setback = g_hash_table_lookup(account->setbacks, place);

    return setback != NULL && setback->resting;
}

static gboolean on_forget(gpointer data)
{
    Setback *setback = data;

    setback->timer = 0;
    g_hash_table_remove(setback->account->setbacks, setback->place);
    return G_SOURCE_REMOVE;
}

static gboolean on_rested(gpointer data)
{
    Setback *setback = data;

    setback->resting = FALSE;
    setback->timer = g_timeout_add_seconds(FORGET_SECONDS, on_forget, setback);
    chat_wake(&setback->account->context);
    return G_SOURCE_REMOVE;
}

static void rest(Setback *setback)
{
    guint wait = backoff_next(&setback->backoff, FIRST_REST_MS,
                              1000 * setback->account->options.ping_seconds);

    setback->tries++;
    setback->resting = TRUE;
    g_clear_handle_id(&setback->timer, g_source_remove);
    setback->timer = g_timeout_add(wait, on_rested, setback);
}

static Setback *find_or_add(Account *account, const char *place)
{
    Setback *setback = g_hash_table_lookup(account->setbacks, place);

    if (setback == NULL) {
        setback = g_new(Setback, 1);
        *setback = (Setback){.account = account, .place = g_strdup(place)};
        setback->timer = g_timeout_add_seconds(FORGET_SECONDS, on_forget, setback);
        g_hash_table_insert(account->setbacks, setback->place, setback);
    }
    return setback;
}

ChatFate setbacks_note_bounce(Account *account, const char *place, const char *jid,
                              const char *condition, gboolean passing)
{
    Setback *setback = find_or_add(account, place);

    /* Messages that were under way together count as one try. */
    if (passing && !setback->resting)
        rest(setback);

    gboolean again = passing && setback->tries < TRIES_MAX;
    gboolean *told = again ? &setback->told_of_retry : &setback->told_of_loss;
    if (!*told)
        log_warning("[%s] %s: a message bounced (%s) and %s", account->options.title, jid,
                    condition, again ? "will be sent again" : "is dropped");
    *told = TRUE;
    return again ? CHAT_LOST : CHAT_REJECTED;
}

void setbacks_note_delivery(Account *account, const char *place)
{
    Setback *setback = g_hash_table_lookup(account->setbacks, place);

    if (setback == NULL)
        return;
    setback->tries = 0;
    backoff_reset(&setback->backoff);
}
