#include "chat/matrix/e2ee/room_writers.h"

#include <string.h>

#include "chat/matrix/e2ee/channel.h"
#include "chat/matrix/e2ee/identity.h"

#define LIFE (7 * DAY)

enum {
    MESSAGES_MAX = 100,
    DEVICES_PER_REQUEST = 100,
};

typedef struct {
    E2ee *e2ee;
    char *room;
    OlmOutboundGroupSession *session; /* NULL if a new one is due. */
    int64_t made;
    /* The devices that may have the key, and whether they are known to. */
    GHashTable *holders;

    /* The message that waits, if `done` is not NULL. */
    const Rooms *rooms;
    Json *message;
    E2eeSealed *done;
    void *data;
    GPtrArray *batch; /* The devices of the request under way, or NULL. */
} Writer;

static char *name_of(const Device *device)
{
    return g_strjoin(" ", device->curve, device->user, device->id, NULL);
}

static void rotate(Writer *writer)
{
    g_clear_pointer(&writer->session, ratchet_writer_free);
    g_hash_table_remove_all(writer->holders);
}

static void writer_free(gpointer data)
{
    Writer *writer = data;

    rotate(writer);
    g_hash_table_unref(writer->holders);
    g_clear_pointer(&writer->batch, g_ptr_array_unref);
    json_object_put(writer->message);
    g_free(writer->room);
    g_free(writer);
}

GHashTable *room_writers_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, writer_free);
}

static void finish(Writer *writer, Json *content)
{
    E2eeSealed *done = writer->done;

    writer->done = NULL;
    g_clear_pointer(&writer->message, json_object_put);
    done(writer->data, content);
}

static Json *seal(Writer *writer)
{
    E2ee *e2ee = writer->e2ee;
    g_autoptr(Json) plain =
        OBJECT("type", STRING("m.room.message"), "room_id", STRING(writer->room), "content",
               json_object_get(writer->message));
    g_autofree char *id = ratchet_writer_id(writer->session);
    g_autofree char *ciphertext = ratchet_writer_encrypt(writer->session, value_write(plain));

    return OBJECT("algorithm", STRING(MEGOLM), "session_id", STRING(id), "ciphertext",
                  STRING(ciphertext), "sender_key", STRING(e2ee->identity->curve), "device_id",
                  STRING(e2ee->api->device));
}

/* By name; NULL while some reader's devices are being asked for. */
static GHashTable *reading_devices(const Writer *writer, const MatrixRoom *room)
{
    g_autoptr(GHashTable) devices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) users = rooms_readers(room);
    gboolean complete = TRUE;

    for (guint i = 0; i < users->len; i++) {
        GPtrArray *list = devices_of(writer->e2ee->devices, users->pdata[i]);
        complete &= list != NULL;
        for (guint n = 0; list != NULL && n < list->len; n++) {
            Device *device = list->pdata[n];
            if (strcmp(device->curve, writer->e2ee->identity->curve) != 0)
                g_hash_table_insert(devices, name_of(device), device);
        }
    }
    return complete ? g_steal_pointer(&devices) : NULL;
}

static gboolean is_not_in(gpointer name, gpointer value, gpointer devices)
{
    (void)value;
    return !g_hash_table_contains(devices, name);
}

/* A room may ask for keys to be replaced sooner, within reason, but never later. */
static void renew_if_due(Writer *writer, const MatrixRoom *room, GHashTable *devices)
{
    Api *api = writer->e2ee->api;
    int64_t messages = value_number(room->encryption, "rotation_period_msgs", MESSAGES_MAX);
    int64_t life = value_number(room->encryption, "rotation_period_ms", LIFE);

    if (writer->session != NULL &&
        (ratchet_writer_count(writer->session) >= CLAMP(messages, 1, MESSAGES_MAX) ||
         chat_monotonic(&api->context) - writer->made > CLAMP(life, HOUR, LIFE) ||
         g_hash_table_find(writer->holders, is_not_in, devices) != NULL))
        rotate(writer);
    if (writer->session == NULL) {
        writer->session = ratchet_writer_new(api->context.world);
        writer->made = chat_monotonic(&api->context);
    }
}

static void advance(Writer *writer);

static void on_claimed(void *data, const Reply *answer)
{
    Writer *writer = data;
    Reply reply = reply_expecting(answer, "one_time_keys", json_type_object);
    g_autoptr(GPtrArray) batch = g_steal_pointer(&writer->batch);
    const MatrixRoom *room = rooms_find(writer->rooms, writer->room);
    g_autoptr(GHashTable) devices = reply.ok && room != NULL ? reading_devices(writer, room) : NULL;

    for (guint i = 0; devices != NULL && i < batch->len; i++) {
        Device *device = g_hash_table_lookup(devices, batch->pdata[i]);
        if (device != NULL && !channel_open(writer->e2ee, device, reply.body))
            device->claim_failed = chat_monotonic(&writer->e2ee->api->context);
    }
    if (reply.ok)
        advance(writer);
    else
        finish(writer, NULL);
}

static void on_shared(void *data, const Reply *reply)
{
    Writer *writer = data;
    g_autoptr(GPtrArray) batch = g_steal_pointer(&writer->batch);

    for (guint i = 0; i < batch->len && reply->ok; i++) {
        /* After a rotation meanwhile, there are no holders. */
        gboolean *confirmed = g_hash_table_lookup(writer->holders, batch->pdata[i]);
        if (confirmed != NULL)
            *confirmed = TRUE;
    }
    if (reply->ok)
        advance(writer);
    else
        finish(writer, NULL);
}

/* The next devices that lack the key, and that have a channel or need one. NULL if there is none.
 */
static GPtrArray *next_batch(const Writer *writer, GHashTable *devices, gboolean with_channel)
{
    g_autoptr(GPtrArray) batch = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter iter;
    gpointer name;
    gpointer value;

    g_hash_table_iter_init(&iter, devices);
    while (batch->len < DEVICES_PER_REQUEST && g_hash_table_iter_next(&iter, &name, &value)) {
        const Device *device = value;
        const gboolean *confirmed = g_hash_table_lookup(writer->holders, name);
        gboolean resting =
            chat_monotonic(&writer->e2ee->api->context) - device->claim_failed < 5 * MINUTE;
        if ((confirmed == NULL || !*confirmed) && (with_channel || !resting) &&
            channel_exists(writer->e2ee, device) == with_channel)
            g_ptr_array_add(batch, g_strdup(name));
    }
    return batch->len > 0 ? g_steal_pointer(&batch) : NULL;
}

static void claim(Writer *writer, GHashTable *devices)
{
    Json *body = e2ee_keys_request(writer->e2ee);

    for (guint i = 0; i < writer->batch->len; i++)
        channel_add_claim(body, g_hash_table_lookup(devices, writer->batch->pdata[i]));
    api_call(writer->e2ee->api, "POST", api_path("/keys/claim"), body, on_claimed, writer);
}

static void share(Writer *writer, GHashTable *devices)
{
    g_autofree char *id = ratchet_writer_id(writer->session);
    g_autofree char *key = ratchet_writer_key(writer->session);
    g_autoptr(Json) content = OBJECT("algorithm", STRING(MEGOLM), "room_id", STRING(writer->room),
                                     "session_id", STRING(id), "session_key", STRING(key));
    Json *messages = json_object_new_object();

    for (guint i = 0; i < writer->batch->len; i++) {
        const char *name = writer->batch->pdata[i];
        channel_add_message(writer->e2ee, messages, g_hash_table_lookup(devices, name),
                            "m.room_key", content);
        g_hash_table_insert(writer->holders, g_strdup(name), g_new0(gboolean, 1));
    }
    channel_send(writer->e2ee, messages, on_shared, writer);
}

/* Takes the next step from how things stand now, since members and devices change between steps. */
static void advance(Writer *writer)
{
    const MatrixRoom *room = rooms_find(writer->rooms, writer->room);

    if (room == NULL || !room->joined) {
        finish(writer, NULL);
        return;
    }

    g_autoptr(GHashTable) devices = reading_devices(writer, room);
    if (devices == NULL)
        return;
    renew_if_due(writer, room, devices);
    if ((writer->batch = next_batch(writer, devices, FALSE)) != NULL)
        claim(writer, devices);
    else if ((writer->batch = next_batch(writer, devices, TRUE)) != NULL)
        share(writer, devices);
    else
        finish(writer, seal(writer));
}

void e2ee_encrypt(E2ee *e2ee, const Rooms *rooms, const char *room, Json *message, E2eeSealed *done,
                  void *data)
{
    Writer *writer = g_hash_table_lookup(e2ee->writers, room);

    if (writer == NULL) {
        writer = g_new0(Writer, 1);
        writer->e2ee = e2ee;
        writer->room = g_strdup(room);
        writer->holders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        g_hash_table_insert(e2ee->writers, writer->room, writer);
    }
    if (writer->done != NULL) {
        done(data, NULL);
        return;
    }
    writer->rooms = rooms;
    writer->message = json_object_get(message);
    writer->done = done;
    writer->data = data;
    advance(writer);
}

gboolean e2ee_has_shared_key(E2ee *e2ee, const MatrixRoom *room)
{
    Writer *writer = g_hash_table_lookup(e2ee->writers, room->id);
    g_autoptr(GHashTable) devices =
        writer != NULL && writer->done == NULL ? reading_devices(writer, room) : NULL;

    if (devices == NULL)
        return FALSE;
    renew_if_due(writer, room, devices);

    g_autoptr(GPtrArray) unreached = next_batch(writer, devices, FALSE);
    g_autoptr(GPtrArray) keyless = next_batch(writer, devices, TRUE);
    return unreached == NULL && keyless == NULL && g_hash_table_size(writer->holders) > 0;
}

void e2ee_rotate(E2ee *e2ee, const char *room)
{
    Writer *writer = g_hash_table_lookup(e2ee->writers, room);

    if (writer != NULL && writer->done != NULL)
        rotate(writer);
    else
        g_hash_table_remove(e2ee->writers, room);
}

void room_writers_resume(E2ee *e2ee, gboolean answered)
{
    g_autoptr(GList) writers = g_hash_table_get_values(e2ee->writers);

    for (GList *link = writers; link != NULL; link = link->next) {
        Writer *writer = link->data;
        if (writer->done == NULL || writer->batch != NULL)
            continue;
        if (answered)
            advance(writer);
        else
            finish(writer, NULL);
    }
}

void room_writers_forget_device(E2ee *e2ee, const Device *device)
{
    g_autoptr(GList) writers = g_hash_table_get_values(e2ee->writers);
    g_autofree char *name = name_of(device);

    for (GList *link = writers; link != NULL; link = link->next) {
        gboolean *confirmed = g_hash_table_lookup(((Writer *)link->data)->holders, name);
        if (confirmed != NULL)
            *confirmed = FALSE;
    }
}
