#include "chat/xmpp/omemo/vault.h"

#include <inttypes.h>
#include <string.h>

#include "chat/xmpp/omemo/primitives.h"

/* A record is the time of its writing, a space, and its bytes in base64. */
GBytes *vault_get(const Vault *vault, const char *shelf, const char *name, int64_t *written)
{
    g_autofree char *record = account_state_get(&vault->state, shelf, name);
    const char *space = record != NULL ? strchr(record, ' ') : NULL;
    gsize length = 0;

    if (space == NULL)
        return NULL;
    if (written != NULL)
        *written = g_ascii_strtoll(record, NULL, 10);

    guchar *bytes = g_base64_decode(space + 1, &length);
    return g_bytes_new_take(bytes, length);
}

void vault_put(Vault *vault, const char *shelf, const char *name, const void *bytes, gsize length)
{
    g_autofree char *encoded = g_base64_encode(bytes, length);
    g_autofree char *record =
        g_strdup_printf("%" PRId64 " %s", vault->world->now(vault->world), encoded);

    account_state_put(&vault->state, shelf, name, bytes != NULL ? record : NULL);
}

void vault_prune(Vault *vault, const char *shelf, int64_t age)
{
    g_auto(GStrv) names = account_state_list(&vault->state, shelf);

    for (char **name = names; *name != NULL; name++) {
        int64_t written = 0;
        g_bytes_unref(vault_get(vault, shelf, *name, &written));
        if (vault->world->now(vault->world) - written > age)
            vault_put(vault, shelf, *name, NULL, 0);
    }
}

void vault_limit_devices(Vault *vault, const char *shelf, const char *jid, guint most)
{
    g_autofree char *theirs = g_strconcat(shelf, jid, "/", NULL);
    g_auto(GStrv) names = account_state_list(&vault->state, theirs);
    const char *oldest = NULL;
    int64_t least = G_MAXINT64;

    if (g_strv_length(names) <= most)
        return;
    for (char **name = names; *name != NULL; name++) {
        int64_t written = 0;
        g_bytes_unref(vault_get(vault, theirs, *name, &written));
        if (written < least) {
            least = written;
            oldest = *name;
        }
    }
    vault_put(vault, theirs, oldest, NULL, 0);
}

uint32_t vault_get_number(const Vault *vault, const char *name)
{
    g_autoptr(GBytes) bytes = vault_get(vault, SHELF_OWN, name, NULL);
    uint32_t number = 0;

    if (bytes != NULL && g_bytes_get_size(bytes) == sizeof number)
        memcpy(&number, g_bytes_get_data(bytes, NULL), sizeof number);
    return GUINT32_FROM_BE(number);
}

void vault_put_number(Vault *vault, const char *name, uint32_t number)
{
    uint32_t bytes = GUINT32_TO_BE(number);

    vault_put(vault, SHELF_OWN, name, &bytes, sizeof bytes);
}

char *vault_device_name(const char *jid, uint32_t device)
{
    return g_strdup_printf("%s/%" PRIu32, jid, device);
}

gboolean vault_has_device(const Vault *vault, const char *shelf, const char *jid, uint32_t device)
{
    g_autofree char *name = vault_device_name(jid, device);
    g_autoptr(GBytes) record = vault_get(vault, shelf, name, NULL);

    return record != NULL;
}

void vault_unref(void *pointer_to_object)
{
    signal_type_base *object = NULL;

    memcpy(&object, pointer_to_object, sizeof(void *));
    signal_type_unref(object);
}

GBytes *vault_bytes(const signal_buffer *buffer)
{
    return buffer != NULL ? g_bytes_new(signal_buffer_const_data(buffer), signal_buffer_len(buffer))
                          : NULL;
}

/* The rest is what the library calls. It gets only the calls that it makes on our paths. */

static gboolean load(const Vault *vault, const char *shelf, const char *name,
                     signal_buffer **record)
{
    g_autoptr(GBytes) bytes = vault_get(vault, shelf, name, NULL);

    if (bytes != NULL)
        *record = signal_buffer_create(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return bytes != NULL;
}

static char *name_of(const signal_protocol_address *address)
{
    return vault_device_name(address->name, (uint32_t)address->device_id);
}

static int load_session(signal_buffer **record, signal_buffer **extra G_GNUC_UNUSED,
                        const signal_protocol_address *address, void *vault)
{
    g_autofree char *name = name_of(address);

    return load(vault, SHELF_SESSION, name, record);
}

static int store_session(const signal_protocol_address *address, uint8_t *record, size_t length,
                         uint8_t *extra G_GNUC_UNUSED, size_t extra_length G_GNUC_UNUSED,
                         void *vault)
{
    g_autofree char *name = name_of(address);

    vault_put(vault, SHELF_SESSION, name, record, length);
    return SG_SUCCESS;
}

static int has_session(const signal_protocol_address *address, void *vault)
{
    return vault_has_device(vault, SHELF_SESSION, address->name, (uint32_t)address->device_id);
}

static int load_one_time_key(signal_buffer **record, uint32_t id, void *vault)
{
    g_autofree char *name = g_strdup_printf("%" PRIu32, id);

    return load(vault, SHELF_ONE_TIME, name, record) || load(vault, SHELF_SPENT, name, record)
               ? SG_SUCCESS
               : SG_ERR_INVALID_KEY_ID;
}

/* While the bot is away, two people may pick the same key. So a spent one is kept a little. */
static int spend_one_time_key(uint32_t id, void *vault)
{
    g_autofree char *name = g_strdup_printf("%" PRIu32, id);
    g_autoptr(GBytes) key = vault_get(vault, SHELF_ONE_TIME, name, NULL);

    if (key != NULL) {
        vault_put(vault, SHELF_SPENT, name, g_bytes_get_data(key, NULL), g_bytes_get_size(key));
        vault_put(vault, SHELF_ONE_TIME, name, NULL, 0);
    }
    return SG_SUCCESS;
}

static int load_signed_key(signal_buffer **record, uint32_t id, void *vault)
{
    g_autofree char *name = g_strdup_printf("%" PRIu32, id);

    return load(vault, SHELF_SIGNED, name, record) ? SG_SUCCESS : SG_ERR_INVALID_KEY_ID;
}

static int load_key_pair(signal_buffer **public, signal_buffer **private, void *data)
{
    const Vault *vault = data;
    g_autoptr(signal_buffer) record = NULL;
    COUNTED ratchet_identity_key_pair *pair = NULL;

    if (!load(vault, SHELF_OWN, OWN_KEY_PAIR, &record) ||
        ratchet_identity_key_pair_deserialize(&pair, signal_buffer_data(record),
                                              signal_buffer_len(record), vault->context) < 0 ||
        ec_public_key_serialize(public, ratchet_identity_key_pair_get_public(pair)) < 0)
        return SG_ERR_INVALID_KEY;
    return ec_private_key_serialize(private, ratchet_identity_key_pair_get_private(pair));
}

static int load_device_id(void *vault, uint32_t *id)
{
    *id = vault_get_number(vault, OWN_DEVICE);
    return SG_SUCCESS;
}

/* The library offers a key before the message has shown that its sender holds it. sessions.c stores
 * it afterwards. */
static int ignore_identity(const signal_protocol_address *address G_GNUC_UNUSED,
                           uint8_t *key G_GNUC_UNUSED, size_t length G_GNUC_UNUSED,
                           void *vault G_GNUC_UNUSED)
{
    return SG_SUCCESS;
}

static int is_trusted(const signal_protocol_address *address, uint8_t *key, size_t length,
                      void *data)
{
    const Vault *vault = data;
    g_autofree char *name = name_of(address);
    g_autoptr(GBytes) known = vault_get(vault, SHELF_IDENTITY, name, NULL);
    g_autoptr(GBytes) shown = g_bytes_new_static(key, length);

    return vault->trusting || (known != NULL && g_bytes_equal(known, shown));
}

void vault_init(Vault *vault, const AccountState *state, World *world)
{
    signal_crypto_provider provider = primitives_provider(world);

    *vault = (Vault){.state = *state, .world = world};
    if (signal_context_create(&vault->context, NULL) < 0 ||
        signal_context_set_crypto_provider(vault->context, &provider) < 0 ||
        signal_protocol_store_context_create(&vault->stores, vault->context) < 0)
        g_error("out of memory");
    signal_protocol_store_context_set_session_store(
        vault->stores, &(signal_protocol_session_store){.load_session_func = load_session,
                                                        .store_session_func = store_session,
                                                        .contains_session_func = has_session,
                                                        .user_data = vault});
    signal_protocol_store_context_set_pre_key_store(
        vault->stores, &(signal_protocol_pre_key_store){.load_pre_key = load_one_time_key,
                                                        .remove_pre_key = spend_one_time_key,
                                                        .user_data = vault});
    signal_protocol_store_context_set_signed_pre_key_store(
        vault->stores, &(signal_protocol_signed_pre_key_store){
                           .load_signed_pre_key = load_signed_key, .user_data = vault});
    signal_protocol_store_context_set_identity_key_store(
        vault->stores,
        &(signal_protocol_identity_key_store){.get_identity_key_pair = load_key_pair,
                                              .get_local_registration_id = load_device_id,
                                              .save_identity = ignore_identity,
                                              .is_trusted_identity = is_trusted,
                                              .user_data = vault});
}

void vault_clear(Vault *vault)
{
    signal_protocol_store_context_destroy(vault->stores);
    signal_context_destroy(vault->context);
}
