#include "chat/xmpp/omemo/sessions.h"

#include <protocol.h>
#include <session_builder.h>
#include <session_cipher.h>
#include <string.h>

enum {
    /* Of the library's protocols. The next is OMEMO 2. */
    PROTOCOL_VERSION = 3,
    /* For one person, who can make up devices without end. */
    DEVICES_KEPT = 2 * WIRE_DEVICES_MAX,
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(session_builder, session_builder_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(session_cipher, session_cipher_free)

static signal_protocol_address address_of(Peer peer)
{
    return (signal_protocol_address){peer.jid, strlen(peer.jid), (int32_t)peer.device};
}

/* Follows the start of every session. */
static void note_identity(KeyStore *store, Peer peer, GBytes *key)
{
    g_autofree char *name = key_store_device_name(peer.jid, peer.device);

    key_store_put(store, PREFIX_IDENTITY, name, g_bytes_get_data(key, NULL), g_bytes_get_size(key));
    key_store_limit_devices(store, PREFIX_IDENTITY, peer.jid, DEVICES_KEPT);
    key_store_limit_devices(store, PREFIX_SESSION, peer.jid, DEVICES_KEPT);
}

void sessions_note_identity(KeyStore *store, Peer peer, const Bundle *bundle)
{
    note_identity(store, peer, bundle->identity);
}

static ec_public_key *decode(const KeyStore *store, GBytes *bytes)
{
    ec_public_key *key = NULL;

    return curve_decode_point(&key, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                              store->context) >= 0
               ? key
               : NULL;
}

gboolean sessions_open(KeyStore *store, Peer peer, const Bundle *bundle)
{
    guint pick = (guint)(store->world->random(store->world) % bundle->one_time_keys->len);
    const NumberedKey *chosen = &g_array_index(bundle->one_time_keys, NumberedKey, pick);
    COUNTED ec_public_key *identity = decode(store, bundle->identity);
    COUNTED ec_public_key *signed_key = decode(store, bundle->signed_key.key);
    COUNTED ec_public_key *one_time_key = decode(store, chosen->key);
    COUNTED session_pre_key_bundle *keys = NULL;
    signal_protocol_address address = address_of(peer);
    g_autoptr(session_builder) builder = NULL;

    if (identity == NULL || signed_key == NULL || one_time_key == NULL ||
        session_pre_key_bundle_create(&keys, 0, address.device_id, chosen->id, one_time_key,
                                      bundle->signed_key.id, signed_key,
                                      g_bytes_get_data(bundle->signature, NULL),
                                      g_bytes_get_size(bundle->signature), identity) < 0 ||
        session_builder_create(&builder, store->stores, &address, store->context) < 0)
        return FALSE;
    session_builder_set_version(builder, PROTOCOL_VERSION);
    store->trusting = TRUE;
    return session_builder_process_pre_key_bundle(builder, keys) >= 0;
}

/* The address must outlive it. */
static session_cipher *cipher_for(KeyStore *store, const signal_protocol_address *address)
{
    session_cipher *cipher = NULL;

    if (session_cipher_create(&cipher, store->stores, address, store->context) < 0)
        g_error("out of memory");
    session_cipher_set_version(cipher, PROTOCOL_VERSION);
    return cipher;
}

WrappedKey sessions_wrap(KeyStore *store, Peer peer, GBytes *secret)
{
    signal_protocol_address address = address_of(peer);
    g_autoptr(session_cipher) cipher = cipher_for(store, &address);
    COUNTED ciphertext_message *message = NULL;

    if (session_cipher_encrypt(cipher, g_bytes_get_data(secret, NULL), g_bytes_get_size(secret),
                               &message) < 0)
        return (WrappedKey){0};
    return (WrappedKey){key_store_bytes(ciphertext_message_get_serialized(message)),
                        ciphertext_message_get_type(message) == CIPHERTEXT_PREKEY_TYPE};
}

static Unwrapped outcome(int status, const signal_buffer *secret, const signal_message *message)
{
    if (status < 0)
        return (Unwrapped){.is_repeat = status == SG_ERR_DUPLICATE_MESSAGE};
    return (Unwrapped){.secret = key_store_bytes(secret),
                       .unanswered = signal_message_get_counter(message)};
}

static Unwrapped unwrap_first(KeyStore *store, Peer peer, session_cipher *cipher, GBytes *bytes)
{
    COUNTED pre_key_signal_message *message = NULL;
    g_autoptr(signal_buffer) secret = NULL;
    g_autoptr(signal_buffer) identity = NULL;

    if (pre_key_signal_message_deserialize(&message, g_bytes_get_data(bytes, NULL),
                                           g_bytes_get_size(bytes), store->context) < 0 ||
        ec_public_key_serialize(&identity, pre_key_signal_message_get_identity_key(message)) < 0)
        return (Unwrapped){0};

    int status = session_cipher_decrypt_pre_key_signal_message(cipher, message, NULL, &secret);
    g_autoptr(GBytes) key = key_store_bytes(identity);
    if (status >= 0)
        note_identity(store, peer, key);
    return outcome(status, secret, pre_key_signal_message_get_signal_message(message));
}

static Unwrapped unwrap_later(KeyStore *store, session_cipher *cipher, GBytes *bytes)
{
    COUNTED signal_message *message = NULL;
    g_autoptr(signal_buffer) secret = NULL;

    if (signal_message_deserialize(&message, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                   store->context) < 0)
        return (Unwrapped){0};

    int status = session_cipher_decrypt_signal_message(cipher, message, NULL, &secret);
    return outcome(status, secret, message);
}

Unwrapped sessions_unwrap(KeyStore *store, Peer peer, WrappedKey key, gboolean trusting)
{
    signal_protocol_address address = address_of(peer);
    g_autoptr(session_cipher) cipher = cipher_for(store, &address);

    store->trusting = trusting;
    return key.opens_session ? unwrap_first(store, peer, cipher, key.bytes)
                             : unwrap_later(store, cipher, key.bytes);
}
