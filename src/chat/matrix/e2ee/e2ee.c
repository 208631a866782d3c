/* Puts the parts of the encryption together, and gives each its share of a sync. */
#include <string.h>

#include "chat/matrix/e2ee/channel.h"
#include "chat/matrix/e2ee/cross_signing.h"
#include "chat/matrix/e2ee/identity.h"
#include "chat/matrix/e2ee/room_readers.h"
#include "chat/matrix/e2ee/room_writers.h"

static void on_devices(E2ee *e2ee, gboolean answered)
{
    room_writers_resume(e2ee, answered);
    /* After a failure these would ask again at once; the next sync takes them up. */
    if (answered) {
        channel_repair_all(e2ee);
        e2ee->handler->learnt(e2ee->data);
    }
}

E2ee *e2ee_start(Api *api, const E2eeHandler *handler, void *data)
{
    if (api->device == NULL)
        return NULL;

    E2ee *e2ee = g_new0(E2ee, 1);
    e2ee->api = api;
    e2ee->handler = handler;
    e2ee->data = data;
    e2ee->devices = devices_new(e2ee, on_devices);
    e2ee->repairs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, channel_repair_free);
    e2ee->writers = room_writers_new();
    e2ee->identity = identity_start(e2ee);
    return e2ee;
}

void e2ee_free(E2ee *e2ee)
{
    cross_signing_stop(e2ee);
    g_hash_table_unref(e2ee->writers);
    g_hash_table_unref(e2ee->repairs);
    devices_free(e2ee->devices);
    identity_free(e2ee->identity);
    g_free(e2ee->pickle_key);
    g_free(e2ee);
}

Json *e2ee_keys_request(const E2ee *e2ee)
{
    return OBJECT("timeout",
                  json_object_new_int64(e2ee->api->options.timeout_seconds * SECOND / 3));
}

char *e2ee_fingerprint(E2ee *e2ee)
{
    GString *text = g_string_new(e2ee->api->device);

    g_string_append_c(text, ':');
    for (gsize i = 0; i < strlen(e2ee->identity->ed); i += 4)
        g_string_append_printf(text, " %.4s", e2ee->identity->ed + i);
    return g_string_free(text, FALSE);
}

/* A room key counts only if it came over Olm. */
static void take_to_device(E2ee *e2ee, Json *event)
{
    if (value_is(event, "type", "m.room_key.withheld"))
        room_readers_take_withheld(e2ee, event);
    if (!value_is(event, "type", "m.room.encrypted"))
        return;

    g_autoptr(Json) plain = channel_decrypt(e2ee, event);
    if (value_is(plain, "type", "m.room_key"))
        room_readers_take_key(e2ee, plain,
                              value_text(value_object(event, "content"), "sender_key"));
}

gboolean e2ee_take_sync(E2ee *e2ee, Json *sync)
{
    Json *events = value_array(value_object(sync, "to_device"), "events");

    devices_take_sync(e2ee->devices, sync);
    for (gsize i = 0; i < value_length(events); i++)
        take_to_device(e2ee, value_at(events, i));
    channel_repair_all(e2ee);
    identity_take_sync(e2ee->identity, sync);
    if (chat_monotonic(&e2ee->api->context) - e2ee->pruned > DAY) {
        e2ee->pruned = chat_monotonic(&e2ee->api->context);
        room_readers_prune(e2ee);
    }
    return value_length(events) > 0 ||
           value_length(value_array(value_object(sync, "device_lists"), "changed")) > 0;
}
