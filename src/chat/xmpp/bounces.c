#include "chat/xmpp/bounces.h"

#include "base/log.h"

enum {
    FIRST_REST_MS = 500,
    /* About eight minutes, with the default ping_seconds as the longest rest. */
    TRIES_MAX = 12,
    /* A place that has not bounced for this long is forgotten, so its next bounce is logged. */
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
} BouncingPlace;

static void bouncing_free(gpointer data)
{
    BouncingPlace *bouncing = data;

    g_clear_handle_id(&bouncing->timer, g_source_remove);
    g_free(bouncing->place);
    g_free(bouncing);
}

GHashTable *bounces_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, bouncing_free);
}

gboolean bounces_is_resting(const Account *account, const char *place)
{
    const BouncingPlace *bouncing = g_hash_table_lookup(account->bounces, place);

    return bouncing != NULL && bouncing->resting;
}

static gboolean on_forget(gpointer data)
{
    BouncingPlace *bouncing = data;

    bouncing->timer = 0;
    g_hash_table_remove(bouncing->account->bounces, bouncing->place);
    return G_SOURCE_REMOVE;
}

static gboolean on_rested(gpointer data)
{
    BouncingPlace *bouncing = data;

    bouncing->resting = FALSE;
    bouncing->timer = g_timeout_add_seconds(FORGET_SECONDS, on_forget, bouncing);
    chat_wake(&bouncing->account->context);
    return G_SOURCE_REMOVE;
}

static void rest(BouncingPlace *bouncing)
{
    guint wait = backoff_next(&bouncing->backoff, FIRST_REST_MS,
                              1000 * bouncing->account->options.ping_seconds);

    bouncing->tries++;
    bouncing->resting = TRUE;
    g_clear_handle_id(&bouncing->timer, g_source_remove);
    bouncing->timer = g_timeout_add(wait, on_rested, bouncing);
}

static BouncingPlace *find_or_add(Account *account, const char *place)
{
    BouncingPlace *bouncing = g_hash_table_lookup(account->bounces, place);

    if (bouncing == NULL) {
        bouncing = g_new(BouncingPlace, 1);
        *bouncing = (BouncingPlace){.account = account, .place = g_strdup(place)};
        bouncing->timer = g_timeout_add_seconds(FORGET_SECONDS, on_forget, bouncing);
        g_hash_table_insert(account->bounces, bouncing->place, bouncing);
    }
    return bouncing;
}

ChatFate bounces_note(Account *account, const char *place, const char *jid, const char *condition,
                      gboolean passing)
{
    BouncingPlace *bouncing = find_or_add(account, place);

    /* Messages that were under way together count as one try. */
    if (passing && !bouncing->resting)
        rest(bouncing);

    gboolean again = passing && bouncing->tries < TRIES_MAX;
    gboolean *told = again ? &bouncing->told_of_retry : &bouncing->told_of_loss;
    if (!*told)
        log_warning("[%s] %s: a message bounced (%s) and %s", account->options.title, jid,
                    condition, again ? "will be sent again" : "is dropped");
    *told = TRUE;
    return again ? CHAT_LOST : CHAT_REJECTED;
}

void bounces_note_delivery(Account *account, const char *place)
{
    BouncingPlace *bouncing = g_hash_table_lookup(account->bounces, place);

    if (bouncing == NULL)
        return;
    bouncing->tries = 0;
    backoff_reset(&bouncing->backoff);
}
