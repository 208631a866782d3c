#include "chat/matrix/e2ee/room_readers.h"

#include <string.h>

#include "chat/matrix/e2ee/devices.h"
#include "chat/matrix/e2ee/records.h"

#define KEY_PREFIX "megolm:"
#define WITHHELD_PREFIX "withheld:"
/* Clients replace a key after a week, unless the room says otherwise. */
#define KEEP (90 * DAY)

enum {
    INDEXES_KEPT = 200,
};

static gboolean is_id(const char *text)
{
    return text != NULL && strlen(text) <= ID_BYTES_MAX && g_utf8_validate(text, -1, NULL);
}

/* A key is filed under its sender, so it opens nobody else's events, and nobody else can take its
 * place. To be freed; NULL if a part is missing or malformed. */
static char *name_of(const char *sender, const char *room, const char *session)
{
    return matrix_is_user_id(sender) && is_id(room) && is_id(session)
               ? g_strjoin(" ", sender, room, session, NULL)
               : NULL;
}

void room_readers_take_key(E2ee *e2ee, Json *plain, const char *curve)
{
    Json *content = value_object(plain, "content");
    const char *sender = value_text(plain, "sender");
    const char *ed = value_text(value_object(plain, "keys"), "ed25519");
    g_autofree char *name =
        name_of(sender, value_text(content, "room_id"), value_text(content, "session_id"));
    g_autoptr(OlmInboundGroupSession) reader =
        ratchet_reader_new(value_text(content, "session_key"));
    g_autofree char *id = reader != NULL ? ratchet_reader_id(reader) : NULL;

    if (name == NULL || !is_id(ed) || !value_is(content, "algorithm", MEGOLM) ||
        !value_is(content, "session_id", id))
        return;

    Json *device = value_object(plain, "sender_device_keys");
    if (device != NULL && !(device_keys_are_sound(device, sender) &&
                            g_strcmp0(device_key(device, "curve25519"), curve) == 0 &&
                            g_strcmp0(device_key(device, "ed25519"), ed) == 0))
        return;

    /* A key that we hold is replaced only from its own device, and only by one that reaches further
     * back. */
    g_autoptr(Json) old = api_recall(e2ee->api, KEY_PREFIX, name);
    int64_t first = ratchet_reader_first_index(reader);
    if (old != NULL && (!value_is(old, "curve", curve) || value_number(old, "first", 0) <= first))
        return;

    g_autofree char *pickle = ratchet_reader_pickle(reader, e2ee->pickle_key);
    g_autoptr(Json) record =
        OBJECT("pickle", STRING(pickle), "first", json_object_new_int64(first), "curve",
               STRING(curve), "ed", STRING(ed), "checked", json_object_new_boolean(device != NULL),
               "events", json_object_get(value_object(old, "events")), "floor",
               json_object_new_int64(value_number(old, "floor", 0)));
    records_save(e2ee->api, KEY_PREFIX, name, record);
    records_trim(e2ee->api, KEY_PREFIX, sender);
}

void room_readers_take_withheld(E2ee *e2ee, Json *event)
{
    Json *content = value_object(event, "content");
    const char *sender = value_text(event, "sender");
    g_autofree char *name =
        name_of(sender, value_text(content, "room_id"), value_text(content, "session_id"));
    g_autoptr(Json) record = json_object_new_object();

    if (name == NULL)
        return;
    records_save(e2ee->api, WITHHELD_PREFIX, name, record);
    records_trim(e2ee->api, WITHHELD_PREFIX, sender);
}

/* Whether the keys that the session came with are those of one of its sender's devices. */
static E2eeOpening check_owner(E2ee *e2ee, const char *sender, Json *record)
{
    gboolean asking = FALSE;

    if (value_is_true(record, "checked"))
        return E2EE_OPENED;

    const Device *device =
        devices_find(e2ee->devices, sender, value_text(record, "curve"), &asking);
    if (device == NULL)
        return E2EE_NO_KEY_YET;
    if (!value_is(record, "ed", device->ed))
        return E2EE_BROKEN;
    json_object_object_add(record, "checked", json_object_new_boolean(TRUE));
    return E2EE_OPENED;
}

/* From then on, no index up to the forgotten one can be claimed. */
static void forget_oldest_index(Json *record, Json *events)
{
    g_autoptr(GPtrArray) numbers = value_keys(events);
    int64_t above = g_ascii_strtoll(numbers->pdata[0], NULL, 10) + 1;

    if (above > value_number(record, "floor", 0))
        json_object_object_add(record, "floor", json_object_new_int64(above));
    json_object_object_del(events, numbers->pdata[0]);
}

/* Each index belongs to one event, or a command could be made to count again by posting it again.
 */
static gboolean claim_index(Json *record, uint32_t index, const char *event_id)
{
    enum {
        DIGEST_CHARACTERS = 16
    };
    g_autofree char *number = g_strdup_printf("%u", index);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, event_id, -1);
    Json *events = value_branch(record, "events");

    digest[DIGEST_CHARACTERS] = '\0';
    if (value_text(events, number) != NULL)
        return value_is(events, number, digest);
    if (index < value_number(record, "floor", 0))
        return FALSE;
    json_object_object_add(events, number, STRING(digest));
    if (json_object_object_length(events) > INDEXES_KEPT)
        forget_oldest_index(record, events);
    return TRUE;
}

E2eeOpening e2ee_decrypt(E2ee *e2ee, const char *room, Json *event, Json **plain)
{
    Json *content = value_object(event, "content");
    const char *sender = value_text(event, "sender");
    g_autofree char *name = name_of(sender, room, value_text(content, "session_id"));

    if (name == NULL || !value_is(content, "algorithm", MEGOLM))
        return E2EE_BROKEN;

    g_autoptr(Json) record = api_recall(e2ee->api, KEY_PREFIX, name);
    if (record == NULL) {
        g_autoptr(Json) withheld = api_recall(e2ee->api, WITHHELD_PREFIX, name);
        return withheld != NULL ? E2EE_WITHHELD : E2EE_NO_KEY_YET;
    }

    E2eeOpening opening = check_owner(e2ee, sender, record);
    if (opening != E2EE_OPENED)
        return opening;

    g_autoptr(OlmInboundGroupSession) reader =
        ratchet_reader_load(value_text(record, "pickle"), e2ee->pickle_key);
    uint32_t index = 0;
    gboolean too_early = FALSE;
    g_autofree char *text =
        reader != NULL
            ? ratchet_reader_decrypt(reader, value_text(content, "ciphertext"), &index, &too_early)
            : NULL;
    g_autoptr(Json) inner = value_parse(text);
    if (!value_is(inner, "room_id", room) ||
        !claim_index(record, index, value_text(event, "event_id")))
        return too_early ? E2EE_NO_KEY_YET : E2EE_BROKEN;
    records_save(e2ee->api, KEY_PREFIX, name, record);
    *plain = g_steal_pointer(&inner);
    return E2EE_OPENED;
}

void room_readers_prune(E2ee *e2ee)
{
    records_prune(e2ee->api, KEY_PREFIX, KEEP);
    records_prune(e2ee->api, WITHHELD_PREFIX, 7 * DAY);
}
