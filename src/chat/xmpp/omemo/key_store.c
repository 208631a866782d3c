#include "chat/xmpp/omemo/key_store.h"

#include <inttypes.h>
#include <string.h>

#include "chat/xmpp/omemo/primitives.h"

/* A record is the time of its writing, a space, and its bytes in base64. */
GBytes *key_store_get(const KeyStore *store, const char *prefix, const char *name, int64_t *written)
{
    g_autofree char *record = account_state_get(&store->state, prefix, name);
    const char *space = record != NULL ? strchr(record, ' ') : NULL;
    gsize length = 0;

    if (space == NULL)
        return NULL;
    if (written != NULL)
        *written = g_ascii_strtoll(record, NULL, 10);

    guchar *bytes = g_base64_decode(space + 1, &length);
    return g_bytes_new_take(bytes, length);
}

void key_store_put(KeyStore *store, const char *prefix, const char *name, const void *bytes,
                   gsize length)
{
    g_autofree char *encoded = g_base64_encode(bytes, length);
    g_autofree char *record =
        g_strdup_printf("%" PRId64 " %s", store->world->now(store->world), encoded);

    account_state_put(&store->state, prefix, name, bytes != NULL ? record : NULL);
}

void key_store_prune(KeyStore *store, const char *prefix, int64_t age)
{
    g_auto(GStrv) names = account_state_list(&store->state, prefix);

    for (char **name = names; *name != NULL; name++) {
        int64_t written = 0;
        g_bytes_unref(key_store_get(store, prefix, *name, &written));
        if (store->world->now(store->world) - written > age)
            key_store_put(store, prefix, *name, NULL, 0);
    }
}

void key_store_limit_devices(KeyStore *store, const char *prefix, const char *jid, guint most)
{
    g_autofree char *theirs = g_strconcat(prefix, jid, "/", NULL);
    g_auto(GStrv) names = account_state_list(&store->state, theirs);
    const char *oldest = NULL;
    int64_t least = G_MAXINT64;

    if (g_strv_length(names) <= most)
        return;
    for (char **name = names; *name != NULL; name++) {
        int64_t written = 0;
        g_bytes_unref(key_store_get(store, theirs, *name, &written));
        if (written < least) {
            least = written;
            oldest = *name;
        }
    }
    key_store_put(store, theirs, oldest, NULL, 0);
}

uint32_t key_store_get_number(const KeyStore *store, const char *name)
{
    g_autoptr(GBytes) bytes = key_store_get(store, PREFIX_OWN, name, NULL);
    uint32_t number = 0;

    if (bytes != NULL && g_bytes_get_size(bytes) == sizeof number)
        memcpy(&number, g_bytes_get_data(bytes, NULL), sizeof number);
    return GUINT32_FROM_BE(number);
}

void key_store_put_number(KeyStore *store, const char *name, uint32_t number)
{
    uint32_t bytes = GUINT32_TO_BE(number);

    key_store_put(store, PREFIX_OWN, name, &bytes, sizeof bytes);
}

char *key_store_device_name(const char *jid, uint32_t device)
{
    return g_strdup_printf("%s/%" PRIu32, jid, device);
}

gboolean key_store_has_device(const KeyStore *store, const char *prefix, const char *jid,
                              uint32_t device)
{
    g_autofree char *name = key_store_device_name(jid, device);
    g_autoptr(GBytes) record = key_store_get(store, prefix, name, NULL);

    return record != NULL;
}

void key_store_unref(void *pointer_to_object)
{
    signal_type_base *object = NULL;

    memcpy(&object, pointer_to_object, sizeof(void *));
    signal_type_unref(object);
}

GBytes *key_store_bytes(const signal_buffer *buffer)
{
    return buffer != NULL ? g_bytes_new(signal_buffer_const_data(buffer), signal_buffer_len(buffer))
                          : NULL;
}

/* The rest are libomemo-c's callbacks. Those that our use of it never reaches are left out. */

static gboolean load(const KeyStore *store, const char *prefix, const char *name,
                     signal_buffer **record)
{
    g_autoptr(GBytes) bytes = key_store_get(store, prefix, name, NULL);

    if (bytes != NULL)
        *record = signal_buffer_create(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return bytes != NULL;
}

static char *name_of(const signal_protocol_address *address)
{
    return key_store_device_name(address->name, (uint32_t)address->device_id);
}

static int load_session(signal_buffer **record, signal_buffer **extra G_GNUC_UNUSED,
                        const signal_protocol_address *address, void *store)
{
    g_autofree char *name = name_of(address);

    return load(store, PREFIX_SESSION, name, record);
}

static int store_session(const signal_protocol_address *address, uint8_t *record, size_t length,
                         uint8_t *extra G_GNUC_UNUSED, size_t extra_length G_GNUC_UNUSED,
                         void *store)
{
    g_autofree char *name = name_of(address);

    key_store_put(store, PREFIX_SESSION, name, record, length);
    return SG_SUCCESS;
}

static int has_session(const signal_protocol_address *address, void *store)
{
    return key_store_has_device(store, PREFIX_SESSION, address->name, (uint32_t)address->device_id);
}

static int load_one_time_key(signal_buffer **record, uint32_t id, void *store)
{
    g_autofree char *name = g_strdup_printf("%" PRIu32, id);

    return load(store, PREFIX_ONE_TIME, name, record) || load(store, PREFIX_SPENT, name, record)
               ? SG_SUCCESS
               : SG_ERR_INVALID_KEY_ID;
}

/* While the bot is away, two people may pick the same key. So a spent key is kept a while. */
static int spend_one_time_key(uint32_t id, void *store)
{
    g_autofree char *name = g_strdup_printf("%" PRIu32, id);
    g_autoptr(GBytes) key = key_store_get(store, PREFIX_ONE_TIME, name, NULL);

    if (key != NULL) {
        key_store_put(store, PREFIX_SPENT, name, g_bytes_get_data(key, NULL),
                      g_bytes_get_size(key));
        key_store_put(store, PREFIX_ONE_TIME, name, NULL, 0);
    }
    return SG_SUCCESS;
}

static int load_signed_key(signal_buffer **record, uint32_t id, void *store)
{
    g_autofree char *name = g_strdup_printf("%" PRIu32, id);

    return load(store, PREFIX_SIGNED, name, record) ? SG_SUCCESS : SG_ERR_INVALID_KEY_ID;
}

static int load_key_pair(signal_buffer **public, signal_buffer **private, void *data)
{
    const KeyStore *store = data;
    g_autoptr(signal_buffer) record = NULL;
    COUNTED ratchet_identity_key_pair *pair = NULL;

    if (!load(store, PREFIX_OWN, OWN_KEY_PAIR, &record) ||
        ratchet_identity_key_pair_deserialize(&pair, signal_buffer_data(record),
                                              signal_buffer_len(record), store->context) < 0 ||
        ec_public_key_serialize(public, ratchet_identity_key_pair_get_public(pair)) < 0)
        return SG_ERR_INVALID_KEY;
    return ec_private_key_serialize(private, ratchet_identity_key_pair_get_private(pair));
}

static int load_device_id(void *store, uint32_t *id)
{
    *id = key_store_get_number(store, OWN_DEVICE);
    return SG_SUCCESS;
}

/* The library offers a key before the message has shown that its sender holds it. sessions.c stores
 * it afterwards. */
static int ignore_identity(const signal_protocol_address *address G_GNUC_UNUSED,
                           uint8_t *key G_GNUC_UNUSED, size_t length G_GNUC_UNUSED,
                           void *store G_GNUC_UNUSED)
{
    return SG_SUCCESS;
}

static int is_trusted(const signal_protocol_address *address, uint8_t *key, size_t length,
                      void *data)
{
    const KeyStore *store = data;
    g_autofree char *name = name_of(address);
    g_autoptr(GBytes) known = key_store_get(store, PREFIX_IDENTITY, name, NULL);
    g_autoptr(GBytes) shown = g_bytes_new_static(key, length);

    return store->trusting || (known != NULL && g_bytes_equal(known, shown));
}

void key_store_init(KeyStore *store, const AccountState *state, World *world)
{
    signal_crypto_provider provider = primitives_provider(world);

    *store = (KeyStore){.state = *state, .world = world};
    if (signal_context_create(&store->context, NULL) < 0 ||
        signal_context_set_crypto_provider(store->context, &provider) < 0 ||
        signal_protocol_store_context_create(&store->stores, store->context) < 0)
        g_error("out of memory");
    signal_protocol_store_context_set_session_store(
        store->stores, &(signal_protocol_session_store){.load_session_func = load_session,
                                                        .store_session_func = store_session,
                                                        .contains_session_func = has_session,
                                                        .user_data = store});
    signal_protocol_store_context_set_pre_key_store(
        store->stores, &(signal_protocol_pre_key_store){.load_pre_key = load_one_time_key,
                                                        .remove_pre_key = spend_one_time_key,
                                                        .user_data = store});
    signal_protocol_store_context_set_signed_pre_key_store(
        store->stores, &(signal_protocol_signed_pre_key_store){
                           .load_signed_pre_key = load_signed_key, .user_data = store});
    signal_protocol_store_context_set_identity_key_store(
        store->stores,
        &(signal_protocol_identity_key_store){.get_identity_key_pair = load_key_pair,
                                              .get_local_registration_id = load_device_id,
                                              .save_identity = ignore_identity,
                                              .is_trusted_identity = is_trusted,
                                              .user_data = store});
}

void key_store_clear(KeyStore *store)
{
    signal_protocol_store_context_destroy(store->stores);
    signal_context_destroy(store->context);
}
