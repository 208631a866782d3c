#include "chat/matrix/e2ee/identity.h"

#include <string.h>

#include "chat/matrix/e2ee/cross_signing.h"
#include "chat/matrix/e2ee/devices.h"

/* Half of what libolm holds, so that a key that was claimed and not yet used is not pushed out. */
enum {
    ONE_TIME_KEYS = 50
};

void identity_attach_signature(Json *object, const char *user, const char *name,
                               const char *signature)
{
    g_autofree char *id = g_strconcat("ed25519:", name, NULL);

    json_object_object_add(value_branch(value_branch(object, "signatures"), user), id,
                           STRING(signature));
}

gboolean identity_check_signature(Json *object, const char *user, const char *name, const char *key)
{
    g_autofree char *id = g_strconcat("ed25519:", name, NULL);
    const char *signature = value_text(value_object(value_object(object, "signatures"), user), id);
    g_autofree char *text = signature != NULL ? value_write_for_signing(object) : NULL;

    return text != NULL && ratchet_verify(key, text, signature);
}

static Json *sign(Identity *identity, Json *object)
{
    const Api *api = identity->e2ee->api;
    g_autofree char *text = value_write_for_signing(object);
    g_autofree char *signature = ratchet_account_sign(identity->account, text);

    identity_attach_signature(object, api->options.user, api->device, signature);
    return object;
}

Json *identity_device_keys(Identity *identity)
{
    const Api *api = identity->e2ee->api;
    g_autofree char *curve_id = g_strconcat("curve25519:", api->device, NULL);
    g_autofree char *ed_id = g_strconcat("ed25519:", api->device, NULL);
    Json *algorithms = value_new_list(STRING(OLM));

    json_object_array_add(algorithms, STRING(MEGOLM));
    return sign(identity,
                OBJECT("user_id", STRING(api->options.user), "device_id", STRING(api->device),
                       "algorithms", algorithms, "keys",
                       OBJECT(curve_id, STRING(identity->curve), ed_id, STRING(identity->ed))));
}

void identity_save(Identity *identity)
{
    E2ee *e2ee = identity->e2ee;
    g_autofree char *pickle = ratchet_account_pickle(identity->account, e2ee->pickle_key);
    g_autoptr(Json) record =
        OBJECT("device", STRING(e2ee->api->device), "key", STRING(e2ee->pickle_key), "pickle",
               STRING(pickle), "has_fallback", json_object_new_boolean(identity->has_fallback),
               "fallback_made", json_object_new_int64(identity->fallback_made));

    api_remember(e2ee->api, "identity", "", record);
}

static Json *unpublished(Identity *identity, gboolean fallback)
{
    g_autoptr(Json) all = ratchet_account_unpublished(identity->account, fallback);
    Json *keys = value_object(all, "curve25519");
    g_autoptr(GPtrArray) names = value_keys(keys);
    Json *signed_keys = json_object_new_object();

    for (guint i = 0; i < names->len; i++) {
        g_autofree char *id = g_strconcat(ONE_TIME_KEY ":", names->pdata[i], NULL);
        Json *key = OBJECT("key", STRING(value_text(keys, names->pdata[i])), "fallback",
                           fallback ? json_object_new_boolean(TRUE) : NULL);
        json_object_object_add(signed_keys, id, sign(identity, key));
    }
    return signed_keys;
}

static void end_upload(Identity *identity, const Reply *reply)
{
    E2ee *e2ee = identity->e2ee;

    identity->uploading = FALSE;
    identity->counts_are_old = identity->started && reply->ok;
    if (identity->started)
        return;
    identity->started = TRUE;
    if (reply->ok)
        cross_signing_start(e2ee);
    else
        e2ee->handler->started(e2ee->data, E2EE_FAILED, reply);
}

static void on_uploaded(void *data, const Reply *answer)
{
    Identity *identity = data;
    Reply reply = reply_expecting(answer, "one_time_key_counts", json_type_object);

    /* After a restore from a backup, the server may hold other keys under these ids: pass them by.
     */
    if (reply.ok || reply.status == 400) {
        ratchet_account_mark_published(identity->account);
        identity_save(identity);
    }
    end_upload(identity, &reply);
}

static void on_counted(void *data, const Reply *answer)
{
    Identity *identity = data;
    Reply reply = reply_expecting(answer, "one_time_key_counts", json_type_object);
    Api *api = identity->e2ee->api;

    if (!reply.ok) {
        end_upload(identity, &reply);
        return;
    }

    g_autoptr(Json) waiting = unpublished(identity, FALSE);
    int64_t held = value_number(value_object(reply.body, "one_time_key_counts"), ONE_TIME_KEY, 0);
    int64_t lacking = ONE_TIME_KEYS - MAX(held, 0) - json_object_object_length(waiting);
    if (lacking > 0)
        ratchet_account_add_keys(identity->account, (gsize)lacking, api->context.world);

    g_autoptr(Json) fallback = unpublished(identity, TRUE);
    if (held >= ONE_TIME_KEYS && identity->has_fallback &&
        json_object_object_length(waiting) == 0 && json_object_object_length(fallback) == 0) {
        end_upload(identity, &reply);
        return;
    }
    if (!identity->has_fallback && json_object_object_length(fallback) == 0) {
        ratchet_account_replace_fallback(identity->account, api->context.world);
        identity->fallback_made = chat_now(&api->context);
    }
    identity->has_fallback = TRUE;
    identity_save(identity);
    api_call(api, "POST", api_path("/keys/upload"),
             OBJECT("one_time_keys", unpublished(identity, FALSE), "fallback_keys",
                    unpublished(identity, TRUE)),
             on_uploaded, identity);
}

/* The first request also asks how many one-time keys are left: a sync's count may be old. */
static void upload(Identity *identity, Json *device_keys)
{
    identity->uploading = TRUE;
    api_call(identity->e2ee->api, "POST", api_path("/keys/upload"),
             OBJECT("device_keys", device_keys), on_counted, identity);
}

/* A missing count means zero. But a server may also leave out one that has not changed, so that is
 * looked into only once a minute. */
static gboolean may_lack_keys(Identity *identity, Json *sync)
{
    Json *counts = value_object(sync, "device_one_time_keys_count");
    int64_t now = chat_monotonic(&identity->e2ee->api->context);

    if (counts != NULL)
        return value_number(counts, ONE_TIME_KEY, 0) < ONE_TIME_KEYS;
    if (now < identity->count_due)
        return FALSE;
    identity->count_due = now + MINUTE;
    return TRUE;
}

void identity_take_sync(Identity *identity, Json *sync)
{
    Json *unused = value_array(sync, "device_unused_fallback_key_types");
    gboolean fallback_is_unused = unused == NULL;

    /* Messages to the previous fallback key may be under way for a while. */
    if (identity->fallback_made != 0 &&
        chat_now(&identity->e2ee->api->context) - identity->fallback_made > HOUR) {
        ratchet_account_forget_old_fallback(identity->account);
        identity->fallback_made = 0;
        identity_save(identity);
    }
    if (identity->uploading || identity->counts_are_old) {
        identity->counts_are_old = FALSE;
        return;
    }
    for (gsize i = 0; i < value_length(unused); i++)
        fallback_is_unused |= g_strcmp0(value_text_at(unused, i), ONE_TIME_KEY) == 0;
    identity->has_fallback &= fallback_is_unused;
    if (!identity->has_fallback || may_lack_keys(identity, sync))
        upload(identity, NULL);
}

/* Synapse would take new keys for an old device, and leave everyone who knew it unable to read. */
static void on_own_keys(void *data, const Reply *answer)
{
    Identity *identity = data;
    Reply reply = reply_expecting(answer, "device_keys", json_type_object);
    E2ee *e2ee = identity->e2ee;
    const Api *api = e2ee->api;
    Json *known = value_object(
        value_object(value_object(reply.body, "device_keys"), api->options.user), api->device);
    const char *ed = device_key(known, "ed25519");

    if (!reply.ok || (ed != NULL && strcmp(ed, identity->ed) != 0)) {
        e2ee->handler->started(e2ee->data, reply.ok ? E2EE_KEYS_LOST : E2EE_FAILED, &reply);
        return;
    }
    identity->published = json_object_get(reply.body);
    /* A device that was logged out has lost all its keys on the server. */
    identity->has_fallback &= known != NULL;
    if (!identity->has_fallback) {
        upload(identity, known == NULL ? identity_device_keys(identity) : NULL);
        return;
    }
    /* One-time keys wait for the first sync. They must be stored, and on a full disk the bot would
     * never get to hear who needs an apology. */
    identity->started = TRUE;
    cross_signing_start(e2ee);
}

static void forget_sessions(Api *api)
{
    g_auto(GStrv) peers = account_state_list(&api->state, "olm:");

    for (char **peer = peers; *peer != NULL; peer++)
        api_remember(api, "olm:", *peer, NULL);
}

Identity *identity_start(E2ee *e2ee)
{
    Api *api = e2ee->api;
    g_autoptr(Json) record = api_recall(api, "identity", "");
    const char *key = value_text(record, "key");
    Identity *identity = g_new0(Identity, 1);

    identity->e2ee = e2ee;
    e2ee->pickle_key = key != NULL ? g_strdup(key) : ratchet_secret(api->context.world);
    if (value_is(record, "device", api->device))
        identity->account = ratchet_account_load(value_text(record, "pickle"), e2ee->pickle_key);
    if (identity->account != NULL) {
        identity->has_fallback = value_is_true(record, "has_fallback");
        identity->fallback_made = value_number(record, "fallback_made", 0);
    } else {
        identity->account = ratchet_account_new(api->context.world);
        forget_sessions(api);
        identity_save(identity);
    }

    g_autoptr(Json) keys = ratchet_account_identity(identity->account);
    identity->curve = g_strdup(value_text(keys, "curve25519"));
    identity->ed = g_strdup(value_text(keys, "ed25519"));
    api_call(api, "POST", api_path("/keys/query"),
             OBJECT("device_keys", OBJECT(api->options.user, value_new_list(NULL))), on_own_keys,
             identity);
    return identity;
}

void identity_free(Identity *identity)
{
    ratchet_account_free(identity->account);
    json_object_put(identity->cross_signed);
    json_object_put(identity->published);
    g_free(identity->curve);
    g_free(identity->ed);
    g_free(identity);
}
