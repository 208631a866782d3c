#include "chat/matrix/account.h"

#include "base/log.h"
#include "chat/matrix/direct_chats.h"
#include "chat/matrix/parking.h"
#include "chat/matrix/profile.h"
#include "chat/matrix/sender.h"
#include "chat/matrix/sync.h"

enum {
    DEAD_TOKEN_WAIT_MS = 300 * 1000
};

void matrix_account_complain(MatrixAccount *account, const char *fault)
{
    if (log_is_news(&account->last_fault, fault))
        log_error("[%s] %s (will keep trying)", account->api.options.title, fault);
    account->online = FALSE;
}

void matrix_account_set_online(MatrixAccount *account)
{
    /* Only a second good sync shows that starting again has cured anything. */
    if (account->online) {
        backoff_reset(&account->backoff);
        return;
    }
    log_info("[%s] online as %s", account->api.options.title, account->api.options.user);
    g_clear_pointer(&account->last_fault, g_free);
    account->online = TRUE;
    matrix_profile_fill(account, NULL);
    chat_wake(&account->api.context);
}

void matrix_account_note_limit(MatrixAccount *account)
{
    if (account->limited_at == 0)
        log_warning("[%s] the server limits how fast the bot may send, so boards are late; lift "
                    "the limit for %s with Synapse's override_ratelimit admin API, as "
                    "docs/matrix.md shows",
                    account->api.options.title, account->api.options.user);
    account->limited_at = chat_monotonic(&account->api.context);
}

static void stop(MatrixAccount *account)
{
    account->online = FALSE;
    account->heard_at = 0;
    g_clear_handle_id(&account->timer, g_source_remove);
    api_cancel(&account->api, NULL);
    g_clear_pointer(&account->sender, sender_free);
    g_clear_pointer(&account->sync, sync_free);
    g_clear_pointer(&account->parking, parking_free);
    g_clear_pointer(&account->direct_chats, direct_chats_free);
    g_clear_pointer(&account->joins, joins_free);
    g_clear_pointer(&account->e2ee, e2ee_free);
    rooms_clear(&account->rooms);
}

static gboolean on_retry(gpointer data)
{
    MatrixAccount *account = data;

    account->timer = 0;
    login_start(&account->login);
    return G_SOURCE_REMOVE;
}

void matrix_account_restart(MatrixAccount *account, guint least_wait_ms)
{
    guint wait = api_retry_wait(&account->backoff, API_OUTAGE_WAIT_MS, NULL);

    stop(account);
    account->timer = g_timeout_add(MAX(wait, least_wait_ms), on_retry, account);
}

static void on_expired(void *data)
{
    MatrixAccount *account = data;
    gboolean hopeless = account->api.options.password == NULL;

    matrix_account_complain(account, hopeless ? "the server no longer accepts the token; put a new "
                                                "one in token_file and restart, or use a password"
                                              : "the token has expired, so the bot logs in again");
    if (account->sync != NULL)
        sync_save(account->sync);
    login_forget(&account->api, FALSE);
    matrix_account_restart(account, hopeless ? DEAD_TOKEN_WAIT_MS : 0);
}

static void on_keys_learnt(void *data)
{
    MatrixAccount *account = data;

    parking_retry(account->parking);
}

static void serve(MatrixAccount *account)
{
    rooms_init(&account->rooms, &account->api, &account->chat);
    account->joins = joins_new(&account->rooms);
    account->direct_chats = direct_chats_new(account);
    account->parking = parking_new(account);
    account->sender = sender_new(account);
    account->sync = sync_start(account);
}

/* A new account gets its profile first, since a room that is being joined while the profile changes
 * may keep the old one. An account that has rooms gets it once those are known. */
static void begin(MatrixAccount *account)
{
    if (sync_has_begun(&account->api))
        serve(account);
    else
        matrix_profile_fill(account, serve);
}

static void on_logged_out(void *data, const Reply *reply G_GNUC_UNUSED)
{
    MatrixAccount *account = data;

    login_forget(&account->api, TRUE);
    matrix_account_restart(account, 0);
}

static void on_e2ee_started(void *data, E2eeStatus status, const Reply *reply)
{
    MatrixAccount *account = data;
    Api *api = &account->api;

    if (status == E2EE_FAILED) {
        g_autofree char *fault =
            g_strconcat("cannot publish the encryption keys: ", reply->fault, NULL);
        matrix_account_complain(account, fault);
        matrix_account_restart(account, reply->wait_ms);
        return;
    }
    if (status == E2EE_KEYS_LOST && api->options.password != NULL) {
        log_warning("[%s] the keys of device %s are lost, so the bot takes a new device",
                    api->options.title, api->device);
        /* Or clients would go on sending it keys. */
        api_call(api, "POST", api_path("/logout"), json_object_new_object(), on_logged_out,
                 account);
        return;
    }
    if (status == E2EE_KEYS_LOST)
        log_error("[%s] the token's device %s has keys that this database lacks, so encrypted "
                  "rooms cannot be "
                  "served; restore the database, put a token from a new login in token_file, or "
                  "use a password",
                  api->options.title, api->device);
    if (status != E2EE_READY)
        g_clear_pointer(&account->e2ee, e2ee_free);
    begin(account);
}

static void on_login(void *data, const char *fault, guint wait_ms)
{
    static const E2eeHandler handler = {on_e2ee_started, on_keys_learnt};
    MatrixAccount *account = data;

    if (fault != NULL) {
        matrix_account_complain(account, fault);
        matrix_account_restart(account, wait_ms);
        return;
    }
    account->e2ee = e2ee_start(&account->api, &handler, account);
    if (account->e2ee == NULL)
        begin(account);
}

MatrixAccount *matrix_account_new(const ConfigSection *section, const ChatContext *context)
{
    MatrixAccount *account = g_new0(MatrixAccount, 1);

    api_init(&account->api, section, context);
    account->api.expired = on_expired;
    account->api.data = account;
    account->chat.account = account->api.account;
    account->local_part = matrix_local_part(account->api.options.user);
    account->login = (Login){&account->api, on_login, account};
    login_start(&account->login);
    return account;
}

void matrix_account_free(MatrixAccount *account)
{
    stop(account);
    api_clear(&account->api);
    g_free(account->local_part);
    g_free(account->last_fault);
    g_free(account);
}
