/* Keys and sessions in the account's stored state, and libomemo-c's view of them. */
#pragma once

#include <signal_protocol.h>

#include "chat/account_state.h"
#include "chat/xmpp/omemo.h"

/* The prefixes under which records are stored. Our own keys are named by their number. */
#define PREFIX_OWN "omemo-own:"
#define PREFIX_ONE_TIME "omemo-one-time:"
#define PREFIX_SPENT "omemo-spent:"
#define PREFIX_SIGNED "omemo-signed:"
/* Other people's keys and sessions, named by key_store_device_name(). */
#define PREFIX_IDENTITY "omemo-identity:"
#define PREFIX_SESSION OMEMO_SESSION_KEYS
/* Their device lists, by JID. */
#define PREFIX_LIST "omemo-list:"

#define OWN_KEY_PAIR "key-pair"
#define OWN_DEVICE "device"

typedef struct {
    AccountState state;
    World *world;
    signal_context *context;
    signal_protocol_store_context *stores;
    gboolean trusting; /* While set, a device may show an identity key that is new to us. */
} KeyStore;

/* libomemo-c keeps the address of `store`, so it must not move afterwards. */
void key_store_init(KeyStore *store, const AccountState *state, World *world);
void key_store_clear(KeyStore *store);

/* The record, to be freed, or NULL. `written` may be NULL. */
GBytes *key_store_get(const KeyStore *store, const char *prefix, const char *name,
                      int64_t *written);
/* With NULL bytes, removes it. */
void key_store_put(KeyStore *store, const char *prefix, const char *name, const void *bytes,
                   gsize length);
/* Removes the records that have not been written for so long. */
void key_store_prune(KeyStore *store, const char *prefix, int64_t age);

/* If `jid` has more than `most` devices under the prefix, removes the least recently written. */
void key_store_limit_devices(KeyStore *store, const char *prefix, const char *jid, guint most);

/* A number under PREFIX_OWN; 0 if there is none. */
uint32_t key_store_get_number(const KeyStore *store, const char *name);
void key_store_put_number(KeyStore *store, const char *name, uint32_t number);

/* To be freed. */
char *key_store_device_name(const char *jid, uint32_t device);
gboolean key_store_has_device(const KeyStore *store, const char *prefix, const char *jid,
                              uint32_t device);

/* The library's objects are counted references. */
void key_store_unref(void *pointer_to_object);
#define COUNTED __attribute__((cleanup(key_store_unref)))
G_DEFINE_AUTOPTR_CLEANUP_FUNC(signal_buffer, signal_buffer_bzero_free)

/* A copy, to be freed; NULL for NULL. */
GBytes *key_store_bytes(const signal_buffer *buffer);
