#include "chat/matrix/e2ee/cross_signing.h"

#include "base/log.h"
#include "chat/matrix/e2ee/identity.h"
#include "chat/matrix/login.h"

#define MASTER "master"
#define SELF "self_signing"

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

/* Encryption works without cross-signing, so a refusal does not stop the bot. */
static void finish(void *data, const Reply *reply)
{
    E2ee *e2ee = data;
    gboolean refused = reply_is_refusal(reply);

    if (refused)
        log_warning(
            "[%s] cannot cross-sign the bot's device (%s), so strict clients will not talk to it; "
            "restore its database, use a password, or reset the account's identity on the server",
            e2ee->api->options.title, reply->fault);
    e2ee->handler->started(e2ee->data, reply->ok || refused ? E2EE_READY : E2EE_FAILED, reply);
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

/* The first keys of an account are taken as they are; to replace some takes the password. */
static void on_first_try(void *data, const Reply *reply)
{
    E2ee *e2ee = data;
    const char *session = value_text(reply->body, "session");

    if (reply->status != 401 || session == NULL || e2ee->api->options.password == NULL) {
        on_keys(e2ee, reply);
        return;
    }

    Json *auth = login_credentials(e2ee->api);
    json_object_object_add(auth, "session", STRING(session));
    log_warning("[%s] replacing the account's cross-signing keys, which this database lacks; "
                "clients may say "
                "that the bot's identity has changed",
                e2ee->api->options.title);
    upload_keys(e2ee, auth, on_keys);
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
