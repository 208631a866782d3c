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

static void put(Vault *vault, const char *shelf, uint32_t id, signal_buffer *record)
{
    g_autofree char *name = g_strdup_printf("%" PRIu32, id);

    vault_put(vault, shelf, name, signal_buffer_data(record), signal_buffer_len(record));
}

static uint32_t next_id(Vault *vault, const char *counter)
{
    uint32_t id = vault_get_number(vault, counter) % KEY_ID_MAX + 1;

    vault_put_number(vault, counter, id);
    return id;
}

static void make_identity(Vault *vault)
{
    COUNTED ratchet_identity_key_pair *pair = NULL;
    g_autoptr(signal_buffer) record = NULL;

    if (signal_protocol_key_helper_generate_identity_key_pair(&pair, vault->context) < 0 ||
        ratchet_identity_key_pair_serialize(&record, pair) < 0)
        return;
    vault_put(vault, SHELF_OWN, OWN_KEY_PAIR, signal_buffer_data(record),
              signal_buffer_len(record));
    vault_put_number(vault, OWN_DEVICE,
                     (uint32_t)(vault->world->random(vault->world) % (G_MAXINT32 - 1)) + 1);
}

static void make_signed_key(Vault *vault)
{
    COUNTED ratchet_identity_key_pair *pair = NULL;
    COUNTED session_signed_pre_key *key = NULL;
    g_autoptr(signal_buffer) record = NULL;
    uint32_t id = next_id(vault, LAST_SIGNED);

    if (signal_protocol_identity_get_key_pair(vault->stores, &pair) >= 0 &&
        signal_protocol_key_helper_generate_signed_pre_key(
            &key, pair, id, (uint64_t)vault->world->now(vault->world), vault->context) >= 0 &&
        session_signed_pre_key_serialize(&record, key) >= 0)
        put(vault, SHELF_SIGNED, id, record);
}

/* The old key is written again, so that its grace counts from now, however long the bot was down.
 */
static void rotate_signed_key(Vault *vault)
{
    g_autofree char *name = g_strdup_printf("%" PRIu32, vault_get_number(vault, LAST_SIGNED));
    int64_t made = 0;
    g_autoptr(GBytes) old = vault_get(vault, SHELF_SIGNED, name, &made);

    if (old != NULL && vault->world->now(vault->world) - made < SIGNED_KEY_LIFE)
        return;
    if (old != NULL)
        vault_put(vault, SHELF_SIGNED, name, g_bytes_get_data(old, NULL), g_bytes_get_size(old));
    make_signed_key(vault);
}

static void make_one_time_key(Vault *vault)
{
    COUNTED ec_key_pair *pair = NULL;
    COUNTED session_pre_key *key = NULL;
    g_autoptr(signal_buffer) record = NULL;
    uint32_t id = next_id(vault, LAST_ONE_TIME);

    if (curve_generate_key_pair(vault->context, &pair) >= 0 &&
        session_pre_key_create(&key, id, pair) >= 0 && session_pre_key_serialize(&record, key) >= 0)
        put(vault, SHELF_ONE_TIME, id, record);
}

void own_keys_renew(Vault *vault)
{
    g_auto(GStrv) unused = account_state_list(&vault->state, SHELF_ONE_TIME);

    if (vault_get_number(vault, OWN_DEVICE) == 0)
        make_identity(vault);
    rotate_signed_key(vault);
    for (guint count = g_strv_length(unused); count < ONE_TIME_KEYS; count++)
        make_one_time_key(vault);
    vault_prune(vault, SHELF_SIGNED, SIGNED_KEY_GRACE);
    vault_prune(vault, SHELF_SPENT, SPENT_KEY_GRACE);
}

static GBytes *public_bytes(const ec_public_key *key)
{
    g_autoptr(signal_buffer) buffer = NULL;

    if (ec_public_key_serialize(&buffer, key) < 0)
        g_error("out of memory");
    return vault_bytes(buffer);
}

static GBytes *identity_key(Vault *vault)
{
    COUNTED ratchet_identity_key_pair *pair = NULL;

    return signal_protocol_identity_get_key_pair(vault->stores, &pair) >= 0
               ? public_bytes(ratchet_identity_key_pair_get_public(pair))
               : NULL;
}

static void add_one_time_key(Vault *vault, Bundle *bundle, uint32_t id)
{
    COUNTED session_pre_key *key = NULL;

    if (signal_protocol_pre_key_load_key(vault->stores, &key, id) < 0)
        return;

    NumberedKey public = {id,
                          public_bytes(ec_key_pair_get_public(session_pre_key_get_key_pair(key)))};
    g_array_append_val(bundle->one_time_keys, public);
}

Bundle *own_keys_bundle(Vault *vault)
{
    g_autoptr(Bundle) bundle = bundle_new();
    g_auto(GStrv) names = account_state_list(&vault->state, SHELF_ONE_TIME);
    COUNTED session_signed_pre_key *key = NULL;
    uint32_t id = vault_get_number(vault, LAST_SIGNED);

    bundle->identity = identity_key(vault);
    if (bundle->identity == NULL ||
        signal_protocol_signed_pre_key_load_key(vault->stores, &key, id) < 0)
        return NULL;
    bundle->signed_key = (NumberedKey){
        id, public_bytes(ec_key_pair_get_public(session_signed_pre_key_get_key_pair(key)))};
    bundle->signature = g_bytes_new(session_signed_pre_key_get_signature(key),
                                    session_signed_pre_key_get_signature_len(key));
    for (char **name = names; *name != NULL; name++)
        add_one_time_key(vault, bundle, (uint32_t)g_ascii_strtoull(*name, NULL, 10));
    return g_steal_pointer(&bundle);
}

char *own_keys_fingerprint(Vault *vault)
{
    g_autoptr(GBytes) key = identity_key(vault);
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
