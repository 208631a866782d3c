#include "chat/matrix/e2ee/cross_signing.h"

#include "base/log.h"
#include "chat/matrix/e2ee/identity.h"
#include "chat/matrix/login.h"

#define MASTER "master"
#define SELF "self_signing"

enum {
    /* Well within the ten minutes for which an approval lasts. */
    APPROVAL_WAIT_MS = 60 * 1000
};

/* To be freed. */
static char *seed_of(E2ee *e2ee, const char *usage)
{
    g_autoptr(Json) record = api_recall(e2ee->api, "seed:", usage);

    if (value_text(record, "seed") != NULL)
        return g_strdup(value_text(record, "seed"));

    char *seed = ratchet_secret(e2ee->api->context.world);
    g_autoptr(Json) made = OBJECT("seed", STRING(seed));
    api_remember(e2ee->api, "seed:", usage, made);
    return seed;
}

static char *public_key(E2ee *e2ee, const char *usage)
{
    g_autofree char *seed = seed_of(e2ee, usage);

    return ratchet_seed_sign(seed, NULL);
}

static Json *sign_with(E2ee *e2ee, const char *usage, Json *object)
{
    g_autofree char *seed = seed_of(e2ee, usage);
    g_autofree char *key = ratchet_seed_sign(seed, NULL);
    g_autofree char *text = value_write_for_signing(object);
    g_autofree char *signature = ratchet_seed_sign(seed, text);

    identity_attach_signature(object, e2ee->api->options.user, key, signature);
    return object;
}

static Json *key_object(E2ee *e2ee, const char *usage)
{
    g_autofree char *key = public_key(e2ee, usage);
    g_autofree char *id = g_strconcat("ed25519:", key, NULL);

    return OBJECT("user_id", STRING(e2ee->api->options.user), "usage",
                  value_new_list(STRING(usage)), "keys", OBJECT(id, STRING(key)));
}

static gboolean try_again(gpointer data);

static void await_approval(E2ee *e2ee, const Reply *reply)
{
    Approval *approval = &e2ee->approval;

    approval->timer =
        g_timeout_add(api_retry_wait(&approval->backoff, APPROVAL_WAIT_MS, reply), try_again, e2ee);
}

/* Encryption works without cross-signing, so a refusal does not stop the bot. */
static void finish(void *data, const Reply *reply)
{
    E2ee *e2ee = data;
    const char *title = e2ee->api->options.title;
    gboolean refused = reply_is_refusal(reply);

    if (refused)
        log_warning("[%s] cannot cross-sign the bot's device (%s), so strict clients will not talk "
                    "to it; restore its database, %sor reset the account's identity on the server",
                    title, reply->fault,
                    e2ee->api->options.password == NULL ? "use a password, " : "");
    if (e2ee->approval.url == NULL)
        e2ee->handler->started(e2ee->data, reply->ok || refused ? E2EE_READY : E2EE_FAILED, reply);
    else if (reply->ok)
        log_info("[%s] the new keys were approved, and the bot's device is cross-signed", title);
    else if (!refused)
        await_approval(e2ee, reply);
}

static void sign_device(E2ee *e2ee)
{
    Api *api = e2ee->api;

    api_call(api, "POST", api_path("/keys/signatures/upload"),
             OBJECT(api->options.user,
                    OBJECT(api->device, json_object_get(e2ee->identity->cross_signed))),
             finish, e2ee);
}

static void upload_keys(E2ee *e2ee, Json *auth, ReplyHandler *done)
{
    api_call(e2ee->api, "POST", api_path("/keys/device_signing/upload"),
             OBJECT("master_key", key_object(e2ee, MASTER), "self_signing_key",
                    sign_with(e2ee, MASTER, key_object(e2ee, SELF)), "auth", auth),
             done, e2ee);
}

static void on_keys(void *e2ee, const Reply *reply)
{
    if (reply->ok)
        sign_device(e2ee);
    else
        finish(e2ee, reply);
}

/* Whether a 401 offers a way in that has only this stage. */
static gboolean offers(const Reply *reply, const char *stage)
{
    Json *flows = reply->status == 401 ? value_array(reply->body, "flows") : NULL;

    for (gsize i = 0; i < value_length(flows); i++) {
        Json *stages = value_array(value_at(flows, i), "stages");
        if (value_length(stages) == 1 && g_strcmp0(value_text_at(stages, 0), stage) == 0)
            return TRUE;
    }
    return FALSE;
}

/* Where a person can approve new keys, if the server asks for that; or NULL. */
static const char *approval_url(const Reply *reply)
{
    /* The second is what servers called the first before the specification named it. */
    static const char *const stages[] = {"m.oauth", "org.matrix.cross_signing_reset"};

    for (gsize i = 0; i < G_N_ELEMENTS(stages); i++) {
        const char *url =
            value_text(value_object(value_object(reply->body, "params"), stages[i]), "url");
        if (url != NULL && offers(reply, stages[i]))
            return url;
    }
    return NULL;
}

/* The bot plays meanwhile, with every client that does not insist on a signed device. */
static void ask_for_approval(E2ee *e2ee, const Reply *reply)
{
    const MatrixOptions *options = &e2ee->api->options;
    gboolean is_first = e2ee->approval.url == NULL;

    if (log_is_news(&e2ee->approval.url, approval_url(reply)))
        log_warning("[%s] strict clients will not talk to the bot until it may replace the "
                    "account's cross-signing keys, which this database lacks; sign in as %s and "
                    "approve that at %s (will keep trying)",
                    options->title, options->user, e2ee->approval.url);
    await_approval(e2ee, reply);
    if (is_first)
        e2ee->handler->started(e2ee->data, E2EE_READY, NULL);
}

static void give_password(E2ee *e2ee, const Reply *reply)
{
    Json *auth = login_credentials(e2ee->api);

    json_object_object_add(auth, "session", STRING(value_text(reply->body, "session")));
    log_warning("[%s] replacing the account's cross-signing keys, which this database lacks; "
                "clients may say that the bot's identity has changed",
                e2ee->api->options.title);
    upload_keys(e2ee, auth, on_keys);
}

/* The first keys of an account are taken as they are. To replace some takes the password or, where
 * logins go through OAuth, a person's approval in a browser. */
static void on_first_try(void *data, const Reply *reply)
{
    E2ee *e2ee = data;

    if (offers(reply, "m.login.password") && e2ee->api->options.password != NULL &&
        value_text(reply->body, "session") != NULL)
        give_password(e2ee, reply);
    else if (approval_url(reply) != NULL)
        ask_for_approval(e2ee, reply);
    else
        on_keys(e2ee, reply);
}

static gboolean try_again(gpointer data)
{
    E2ee *e2ee = data;

    e2ee->approval.timer = 0;
    upload_keys(e2ee, NULL, on_first_try);
    return G_SOURCE_REMOVE;
}

void cross_signing_stop(E2ee *e2ee)
{
    g_clear_handle_id(&e2ee->approval.timer, g_source_remove);
    g_free(e2ee->approval.url);
}

void cross_signing_start(E2ee *e2ee)
{
    const Api *api = e2ee->api;
    Json *published = e2ee->identity->published;
    Json *device = value_object(
        value_object(value_object(published, "device_keys"), api->options.user), api->device);
    Json *self = value_object(value_object(published, "self_signing_keys"), api->options.user);
    g_autofree char *key = public_key(e2ee, SELF);
    g_autofree char *id = g_strconcat("ed25519:", key, NULL);

    e2ee->identity->cross_signed = sign_with(e2ee, SELF, identity_device_keys(e2ee->identity));
    if (!value_is(value_object(self, "keys"), id, key))
        upload_keys(e2ee, NULL, on_first_try);
    else if (!identity_check_signature(device, api->options.user, key, key))
        sign_device(e2ee);
    else
        e2ee->handler->started(e2ee->data, E2EE_READY, NULL);
}
