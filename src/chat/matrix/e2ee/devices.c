#include "chat/matrix/e2ee/devices.h"

#include <string.h>

#include "chat/matrix/e2ee/identity.h"

typedef enum {
    LIST_STALE,
    LIST_WANTED,
    LIST_ASKED,
    LIST_FRESH,
} ListState;

typedef struct {
    ListState state;
    GPtrArray *devices;
    int64_t doubted; /* When it was last asked for without the server saying that it had changed. */
    int64_t expires; /* If the user's server did not answer; otherwise 0. */
} List;

struct Devices {
    E2ee *e2ee;
    DevicesChanged *changed;
    GHashTable *lists; /* By user. */
    guint source;
    gboolean asking;
};

const char *device_key(Json *keys, const char *algorithm)
{
    enum {
        KEY_CHARACTERS = 43
    };
    g_autofree char *id = g_strconcat(algorithm, ":", value_text(keys, "device_id"), NULL);
    const char *key = value_text(value_object(keys, "keys"), id);

    return key != NULL && strlen(key) == KEY_CHARACTERS ? key : NULL;
}

gboolean device_keys_are_sound(Json *keys, const char *user)
{
    const char *id = value_text(keys, "device_id");

    return id != NULL && value_is(keys, "user_id", user) &&
           device_key(keys, "curve25519") != NULL &&
           identity_check_signature(keys, user, id, device_key(keys, "ed25519"));
}

static void device_free(gpointer data)
{
    Device *device = data;

    g_free(device->user);
    g_free(device->id);
    g_free(device->curve);
    g_free(device->ed);
    g_free(device);
}

static void list_free(gpointer data)
{
    List *list = data;

    g_ptr_array_unref(list->devices);
    g_free(list);
}

static void fill(List *list, const char *user, Json *by_id)
{
    g_autoptr(GPtrArray) ids = value_keys(by_id);

    g_ptr_array_set_size(list->devices, 0);
    for (guint i = 0; i < ids->len; i++) {
        Json *keys = value_object(by_id, ids->pdata[i]);
        if (!value_is(keys, "device_id", ids->pdata[i]) || !device_keys_are_sound(keys, user))
            continue;

        Device *device = g_new(Device, 1);
        *device = (Device){g_strdup(user), g_strdup(ids->pdata[i]),
                           g_strdup(device_key(keys, "curve25519")),
                           g_strdup(device_key(keys, "ed25519")), 0};
        g_ptr_array_add(list->devices, device);
    }
}

static gboolean ask(gpointer data);

static void on_answer(void *data, const Reply *answer)
{
    Devices *devices = data;
    Reply reply = reply_expecting(answer, "device_keys", json_type_object);
    GHashTableIter iter;
    gpointer user;
    gpointer value;

    devices->asking = FALSE;
    g_hash_table_iter_init(&iter, devices->lists);
    while (g_hash_table_iter_next(&iter, &user, &value)) {
        List *list = value;
        Json *by_id = value_object(value_object(reply.body, "device_keys"), user);
        gboolean silent =
            value_object(value_object(reply.body, "failures"), matrix_server_of(user)) != NULL;
        if (list->state != LIST_ASKED)
            continue;
        list->state = reply.ok ? LIST_FRESH : LIST_STALE;
        list->expires = silent ? chat_monotonic(&devices->e2ee->api->context) + MINUTE : 0;
        if (reply.ok && !silent)
            fill(list, user, by_id);
    }
    if (devices->source == 0)
        ask(devices);
    devices->changed(devices->e2ee, reply.ok);
}

static gboolean ask(gpointer data)
{
    Devices *devices = data;
    g_autoptr(Json) body = e2ee_keys_request(devices->e2ee);
    Json *wanted = value_branch(body, "device_keys");
    GHashTableIter iter;
    gpointer user;
    gpointer list;

    devices->source = 0;
    g_hash_table_iter_init(&iter, devices->lists);
    while (g_hash_table_iter_next(&iter, &user, &list)) {
        if (((List *)list)->state == LIST_WANTED) {
            ((List *)list)->state = LIST_ASKED;
            json_object_object_add(wanted, user, value_new_list(NULL));
        }
    }
    devices->asking = json_object_object_length(wanted) > 0;
    if (devices->asking)
        api_call(devices->e2ee->api, "POST", api_path("/keys/query"), g_steal_pointer(&body),
                 on_answer, devices);
    return G_SOURCE_REMOVE;
}

static List *list_of(Devices *devices, const char *user)
{
    List *list = g_hash_table_lookup(devices->lists, user);

    if (list == NULL) {
        list = g_new0(List, 1);
        list->devices = g_ptr_array_new_with_free_func(device_free);
        g_hash_table_insert(devices->lists, g_strdup(user), list);
    }
    return list;
}

GPtrArray *devices_of(Devices *devices, const char *user)
{
    List *list = list_of(devices, user);

    if (list->state == LIST_STALE || (list->state == LIST_FRESH && list->expires != 0 &&
                                      list->expires < chat_monotonic(&devices->e2ee->api->context)))
        list->state = LIST_WANTED;
    /* After this turn, so that one request asks about a whole room. */
    if (list->state == LIST_WANTED && !devices->asking && devices->source == 0)
        devices->source = g_timeout_add(0, ask, devices);
    return list->state == LIST_FRESH ? list->devices : NULL;
}

Device *devices_find(Devices *devices, const char *user, const char *curve, gboolean *asking)
{
    List *list = list_of(devices, user);
    int64_t now = chat_monotonic(&devices->e2ee->api->context);

    *asking = list->state == LIST_WANTED || list->state == LIST_ASKED;
    for (guint i = 0; i < list->devices->len; i++) {
        Device *device = list->devices->pdata[i];
        if (strcmp(device->curve, curve) == 0)
            return device;
    }
    if (list->state == LIST_FRESH && now - list->doubted > MINUTE) {
        list->doubted = now;
        list->state = LIST_STALE;
    }
    *asking = devices_of(devices, user) == NULL;
    return NULL;
}

void devices_take_sync(Devices *devices, Json *sync)
{
    static const char *const kinds[] = {"changed", "left"};

    for (gsize kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        Json *users = value_array(value_object(sync, "device_lists"), kinds[kind]);
        for (gsize i = 0; i < value_length(users); i++) {
            const char *user = value_text_at(users, i);
            List *list = user != NULL ? g_hash_table_lookup(devices->lists, user) : NULL;
            /* An answer that is under way may be from before the change. */
            if (list != NULL && list->state == LIST_ASKED)
                list->state = LIST_WANTED;
            else if (list != NULL && list->state != LIST_WANTED)
                g_hash_table_remove(devices->lists, user);
        }
    }
}

Devices *devices_new(E2ee *e2ee, DevicesChanged *changed)
{
    Devices *devices = g_new0(Devices, 1);

    devices->e2ee = e2ee;
    devices->changed = changed;
    devices->lists = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, list_free);
    return devices;
}

void devices_free(Devices *devices)
{
    g_clear_handle_id(&devices->source, g_source_remove);
    g_hash_table_unref(devices->lists);
    g_free(devices);
}
