#include "chat/matrix/e2ee/channel.h"

#include <string.h>

#include "base/log.h"
#include "chat/matrix/e2ee/identity.h"
#include "chat/matrix/e2ee/records.h"
#include "chat/matrix/e2ee/room_writers.h"

/* By peer: its sessions, the last to have worked first. */
#define KEY_PREFIX E2EE_SESSION_KEYS

enum {
    SESSIONS_KEPT = 8,
    REPAIRS_MAX = 1000,
    REPAIRS_PER_USER_MAX = 10,
    PRE_KEY_MESSAGE = 0,
    PLAIN_MESSAGE = 1,
};

typedef struct {
    E2ee *e2ee;
    char *user;
    char *curve;
    int64_t began;
    gboolean waiting; /* For the device to be known. */
} Repair;

/* Anyone can publish another's Curve25519 key as their own, so that alone names no device. */
static char *peer_name(const char *user, const char *curve)
{
    return g_strconcat(user, " ", curve, NULL);
}

static Json *load_pickles(E2ee *e2ee, const char *user, const char *curve)
{
    g_autofree char *peer = peer_name(user, curve);
    g_autoptr(Json) record = api_recall(e2ee->api, KEY_PREFIX, peer);

    return json_object_get(value_array(record, "sessions"));
}

/* Stores the session in front of the others, in place of the one at `replaced`, if there is one. */
static void save_first(E2ee *e2ee, const char *user, const char *curve, OlmSession *session,
                       gsize replaced)
{
    g_autofree char *peer = peer_name(user, curve);
    g_autoptr(Json) old = load_pickles(e2ee, user, curve);
    g_autofree char *pickle = ratchet_session_pickle(session, e2ee->pickle_key);
    Json *pickles = value_new_list(STRING(pickle));
    g_autoptr(Json) record = OBJECT("sessions", pickles);

    for (gsize i = 0; i < value_length(old) && value_length(pickles) < SESSIONS_KEPT; i++) {
        if (i != replaced)
            json_object_array_add(pickles, json_object_get(value_at(old, i)));
    }
    records_save(e2ee->api, KEY_PREFIX, peer, record);
}

static char *decrypt(E2ee *e2ee, const char *user, const char *curve, int type, const char *body)
{
    g_autoptr(Json) pickles = load_pickles(e2ee, user, curve);

    for (gsize i = 0; i < value_length(pickles); i++) {
        g_autoptr(OlmSession) session =
            ratchet_session_load(value_text_at(pickles, i), e2ee->pickle_key);
        if (session == NULL ||
            (type == PRE_KEY_MESSAGE && !ratchet_session_matches(session, curve, body)))
            continue;

        char *plain = ratchet_session_decrypt(session, type, body);
        if (plain != NULL)
            save_first(e2ee, user, curve, session, i);
        if (plain != NULL || type == PRE_KEY_MESSAGE)
            return plain;
    }

    OlmAccount *account = e2ee->identity->account;
    g_autoptr(OlmSession) session =
        type == PRE_KEY_MESSAGE ? ratchet_session_from(account, curve, body) : NULL;
    char *plain = session != NULL ? ratchet_session_decrypt(session, type, body) : NULL;
    if (plain != NULL) {
        save_first(e2ee, user, curve, session, G_MAXSIZE);
        records_trim(e2ee->api, KEY_PREFIX, user);
        ratchet_session_use_up_key(session, account);
        identity_save(e2ee->identity);
    }
    return plain;
}

static void on_repair_claimed(void *data, const Reply *reply)
{
    Repair *repair = data;
    gboolean asking = FALSE;
    const Device *device =
        devices_find(repair->e2ee->devices, repair->user, repair->curve, &asking);

    if (device == NULL || !channel_open(repair->e2ee, device, reply->body))
        return;

    g_autoptr(Json) nothing = json_object_new_object();
    Json *messages = json_object_new_object();
    channel_add_message(repair->e2ee, messages, device, "m.dummy", nothing);
    channel_send(repair->e2ee, messages, NULL, NULL);
    /* What we sent over the broken one may not have been read either. */
    room_writers_forget_device(repair->e2ee, device);
}

/* Returns whether the repair is old enough to be forgotten. */
static gboolean go_on(gpointer peer G_GNUC_UNUSED, gpointer value, gpointer data)
{
    E2ee *e2ee = data;
    Repair *repair = value;
    const Device *device =
        repair->waiting ? devices_find(e2ee->devices, repair->user, repair->curve, &repair->waiting)
                        : NULL;

    if (device != NULL) {
        Json *body = e2ee_keys_request(e2ee);
        repair->waiting = FALSE;
        channel_add_claim(body, device);
        api_call(e2ee->api, "POST", api_path("/keys/claim"), body, on_repair_claimed, repair);
    }
    return chat_monotonic(&e2ee->api->context) - repair->began > HOUR;
}

void channel_repair_all(E2ee *e2ee)
{
    g_hash_table_foreach_remove(e2ee->repairs, go_on, e2ee);
}

void channel_repair_free(gpointer data)
{
    Repair *repair = data;

    api_cancel(repair->e2ee->api, repair);
    g_free(repair->user);
    g_free(repair->curve);
    g_free(repair);
}

static gboolean may_repair(const E2ee *e2ee, const char *user)
{
    g_autoptr(GList) repairs = g_hash_table_get_values(e2ee->repairs);
    int count = 0;

    for (GList *link = repairs; link != NULL; link = link->next)
        count += strcmp(((Repair *)link->data)->user, user) == 0;
    return count < REPAIRS_PER_USER_MAX && g_hash_table_size(e2ee->repairs) < REPAIRS_MAX;
}

/* A new session and an empty message tell the other device to use that one. Once an hour at most.
 */
static void start_repair(E2ee *e2ee, const char *user, const char *curve)
{
    g_autofree char *peer = peer_name(user, curve);

    channel_repair_all(e2ee);
    if (g_hash_table_contains(e2ee->repairs, peer) || !may_repair(e2ee, user))
        return;

    Repair *repair = g_new(Repair, 1);
    *repair =
        (Repair){e2ee, g_strdup(user), g_strdup(curve), chat_monotonic(&e2ee->api->context), TRUE};
    g_hash_table_insert(e2ee->repairs, g_steal_pointer(&peer), repair);
    log_warning(
        "[%s] cannot decrypt a key message from %s; starting a new session with that device",
        e2ee->api->options.title, user);
    channel_repair_all(e2ee);
}

Json *channel_decrypt(E2ee *e2ee, Json *event)
{
    enum {
        KEY_CHARACTERS = 43
    };
    const Identity *identity = e2ee->identity;
    Json *content = value_object(event, "content");
    Json *ours = value_object(value_object(content, "ciphertext"), identity->curve);
    const char *sender = value_text(event, "sender");
    const char *curve = value_text(content, "sender_key");
    int64_t type = value_number(ours, "type", -1);

    if (!value_is(content, "algorithm", OLM) || !matrix_is_user_id(sender) || curve == NULL ||
        strlen(curve) != KEY_CHARACTERS || (type != PRE_KEY_MESSAGE && type != PLAIN_MESSAGE))
        return NULL;

    g_autofree char *text = decrypt(e2ee, sender, curve, (int)type, value_text(ours, "body"));
    if (text == NULL)
        start_repair(e2ee, sender, curve);

    g_autoptr(Json) plain = value_parse(text);
    return value_is(plain, "sender", sender) &&
                   value_is(plain, "recipient", e2ee->api->options.user) &&
                   value_is(value_object(plain, "recipient_keys"), "ed25519", identity->ed)
               ? g_steal_pointer(&plain)
               : NULL;
}

gboolean channel_exists(E2ee *e2ee, const Device *device)
{
    g_autoptr(Json) pickles = load_pickles(e2ee, device->user, device->curve);

    return value_length(pickles) > 0;
}

void channel_add_claim(Json *body, const Device *device)
{
    json_object_object_add(value_branch(value_branch(body, "one_time_keys"), device->user),
                           device->id, STRING(ONE_TIME_KEY));
}

gboolean channel_open(E2ee *e2ee, const Device *device, Json *answer)
{
    Json *keys =
        value_object(value_object(value_object(answer, "one_time_keys"), device->user), device->id);
    g_autoptr(GPtrArray) ids = value_keys(keys);
    Json *key = ids->len > 0 ? value_object(keys, ids->pdata[0]) : NULL;

    if (value_text(key, "key") == NULL ||
        !identity_check_signature(key, device->user, device->id, device->ed))
        return FALSE;

    g_autoptr(OlmSession) session = ratchet_session_to(
        e2ee->identity->account, device->curve, value_text(key, "key"), e2ee->api->context.world);
    if (session != NULL)
        save_first(e2ee, device->user, device->curve, session, G_MAXSIZE);
    return session != NULL;
}

void channel_add_message(E2ee *e2ee, Json *messages, const Device *device, const char *type,
                         Json *content)
{
    const Identity *identity = e2ee->identity;
    g_autoptr(Json) pickles = load_pickles(e2ee, device->user, device->curve);
    g_autoptr(OlmSession) session =
        ratchet_session_load(value_text_at(pickles, 0), e2ee->pickle_key);
    g_autoptr(Json) plain =
        OBJECT("type", STRING(type), "content", json_object_get(content), "sender",
               STRING(e2ee->api->options.user), "recipient", STRING(device->user), "keys",
               OBJECT("ed25519", STRING(identity->ed)), "recipient_keys",
               OBJECT("ed25519", STRING(device->ed)), "sender_device_keys",
               json_object_get(identity->cross_signed));
    int kind = 0;
    g_autofree char *body =
        session != NULL
            ? ratchet_session_encrypt(session, value_write(plain), &kind, e2ee->api->context.world)
            : NULL;

    if (body == NULL)
        return;
    save_first(e2ee, device->user, device->curve, session, 0);
    json_object_object_add(
        value_branch(messages, device->user), device->id,
        OBJECT("algorithm", STRING(OLM), "sender_key", STRING(identity->curve), "ciphertext",
               OBJECT(device->curve,
                      OBJECT("type", json_object_new_int(kind), "body", STRING(body)))));
}

void channel_send(E2ee *e2ee, Json *messages, ReplyHandler *done, void *data)
{
    g_autofree char *transaction = world_token(e2ee->api->context.world);

    api_call(e2ee->api, "PUT", api_path("/sendToDevice/m.room.encrypted/%s", transaction),
             OBJECT("messages", messages), done, data);
}
