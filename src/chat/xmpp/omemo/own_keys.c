#include "chat/xmpp/omemo/own_keys.h"

#include <inttypes.h>
#include <key_helper.h>

#define LAST_SIGNED "last-signed"
#define LAST_ONE_TIME "last-one-time"

#define SIGNED_KEY_LIFE (7 * DAY)
/* From its replacement. Longer than a command may be under way. */
#define SIGNED_KEY_GRACE (30 * DAY)
#define SPENT_KEY_GRACE HOUR

enum {
    ONE_TIME_KEYS = 100,
    /* The library's ids have 24 bits, and the highest has a meaning of its own. */
    KEY_ID_MAX = 0xFFFFFE,
};

static void put(KeyStore *store, const char *prefix, uint32_t id, signal_buffer *record)
{
    g_autofree char *name = g_strdup_printf("%" PRIu32, id);

    key_store_put(store, prefix, name, signal_buffer_data(record), signal_buffer_len(record));
}

static uint32_t next_id(KeyStore *store, const char *counter)
{
    uint32_t id = key_store_get_number(store, counter) % KEY_ID_MAX + 1;

    key_store_put_number(store, counter, id);
    return id;
}

static void make_identity(KeyStore *store)
{
    COUNTED ratchet_identity_key_pair *pair = NULL;
    g_autoptr(signal_buffer) record = NULL;

    if (signal_protocol_key_helper_generate_identity_key_pair(&pair, store->context) < 0 ||
        ratchet_identity_key_pair_serialize(&record, pair) < 0)
        return;
    key_store_put(store, PREFIX_OWN, OWN_KEY_PAIR, signal_buffer_data(record),
                  signal_buffer_len(record));
    key_store_put_number(store, OWN_DEVICE,
                         (uint32_t)(store->world->random(store->world) % (G_MAXINT32 - 1)) + 1);
}

static void make_signed_key(KeyStore *store)
{
    COUNTED ratchet_identity_key_pair *pair = NULL;
    COUNTED session_signed_pre_key *key = NULL;
    g_autoptr(signal_buffer) record = NULL;
    uint32_t id = next_id(store, LAST_SIGNED);

    if (signal_protocol_identity_get_key_pair(store->stores, &pair) >= 0 &&
        signal_protocol_key_helper_generate_signed_pre_key(
            &key, pair, id, (uint64_t)store->world->now(store->world), store->context) >= 0 &&
        session_signed_pre_key_serialize(&record, key) >= 0)
        put(store, PREFIX_SIGNED, id, record);
}

/* The old key is written again, so that its grace counts from now, however long the bot was down.
 */
static void rotate_signed_key(KeyStore *store)
{
    g_autofree char *name = g_strdup_printf("%" PRIu32, key_store_get_number(store, LAST_SIGNED));
    int64_t made = 0;
    g_autoptr(GBytes) old = key_store_get(store, PREFIX_SIGNED, name, &made);

    if (old != NULL && store->world->now(store->world) - made < SIGNED_KEY_LIFE)
        return;
    if (old != NULL)
        key_store_put(store, PREFIX_SIGNED, name, g_bytes_get_data(old, NULL),
                      g_bytes_get_size(old));
    make_signed_key(store);
}

static void make_one_time_key(KeyStore *store)
{
    COUNTED ec_key_pair *pair = NULL;
    COUNTED session_pre_key *key = NULL;
    g_autoptr(signal_buffer) record = NULL;
    uint32_t id = next_id(store, LAST_ONE_TIME);

    if (curve_generate_key_pair(store->context, &pair) >= 0 &&
        session_pre_key_create(&key, id, pair) >= 0 && session_pre_key_serialize(&record, key) >= 0)
        put(store, PREFIX_ONE_TIME, id, record);
}

void own_keys_renew(KeyStore *store)
{
    g_auto(GStrv) unused = account_state_list(&store->state, PREFIX_ONE_TIME);

    if (key_store_get_number(store, OWN_DEVICE) == 0)
        make_identity(store);
    rotate_signed_key(store);
    for (guint count = g_strv_length(unused); count < ONE_TIME_KEYS; count++)
        make_one_time_key(store);
    key_store_prune(store, PREFIX_SIGNED, SIGNED_KEY_GRACE);
    key_store_prune(store, PREFIX_SPENT, SPENT_KEY_GRACE);
}

static GBytes *public_bytes(const ec_public_key *key)
{
    g_autoptr(signal_buffer) buffer = NULL;

    if (ec_public_key_serialize(&buffer, key) < 0)
        g_error("out of memory");
    return key_store_bytes(buffer);
}

static GBytes *identity_key(KeyStore *store)
{
    COUNTED ratchet_identity_key_pair *pair = NULL;

    return signal_protocol_identity_get_key_pair(store->stores, &pair) >= 0
               ? public_bytes(ratchet_identity_key_pair_get_public(pair))
               : NULL;
}

static void add_one_time_key(KeyStore *store, Bundle *bundle, uint32_t id)
{
    COUNTED session_pre_key *key = NULL;

    if (signal_protocol_pre_key_load_key(store->stores, &key, id) < 0)
        return;

    NumberedKey public = {id,
                          public_bytes(ec_key_pair_get_public(session_pre_key_get_key_pair(key)))};
    g_array_append_val(bundle->one_time_keys, public);
}

Bundle *own_keys_bundle(KeyStore *store)
{
    g_autoptr(Bundle) bundle = bundle_new();
    g_auto(GStrv) names = account_state_list(&store->state, PREFIX_ONE_TIME);
    COUNTED session_signed_pre_key *key = NULL;
    uint32_t id = key_store_get_number(store, LAST_SIGNED);

    bundle->identity = identity_key(store);
    if (bundle->identity == NULL ||
        signal_protocol_signed_pre_key_load_key(store->stores, &key, id) < 0)
        return NULL;
    bundle->signed_key = (NumberedKey){
        id, public_bytes(ec_key_pair_get_public(session_signed_pre_key_get_key_pair(key)))};
    bundle->signature = g_bytes_new(session_signed_pre_key_get_signature(key),
                                    session_signed_pre_key_get_signature_len(key));
    for (char **name = names; *name != NULL; name++)
        add_one_time_key(store, bundle, (uint32_t)g_ascii_strtoull(*name, NULL, 10));
    return g_steal_pointer(&bundle);
}

char *own_keys_fingerprint(KeyStore *store)
{
    g_autoptr(GBytes) key = identity_key(store);
    gsize length = 0;

    if (key == NULL)
        return NULL;

    const uint8_t *bytes = g_bytes_get_data(key, &length);
    GString *text = g_string_new(NULL);
    /* The first byte only names the curve. */
    for (gsize i = 1; i < length; i++)
        g_string_append_printf(text, i % 4 == 1 && i > 1 ? " %02x" : "%02x", bytes[i]);
    return g_string_free(text, FALSE);
}
