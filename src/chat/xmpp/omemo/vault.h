/* Keys and sessions in the account's stored state, and libomemo-c's view of them. */
#pragma once

#include <signal_protocol.h>

#include "chat/account_state.h"
#include "chat/xmpp/omemo.h"

/* Shelves of records. Our own keys are named by their number. */
#define SHELF_OWN "omemo-own:"
#define SHELF_ONE_TIME "omemo-one-time:"
#define SHELF_SPENT "omemo-spent:"
#define SHELF_SIGNED "omemo-signed:"
/* Other people's, by vault_device_name(). */
#define SHELF_IDENTITY "omemo-identity:"
#define SHELF_SESSION OMEMO_SESSION_KEYS
/* Their device lists, by JID. */
#define SHELF_LIST "omemo-list:"

#define OWN_KEY_PAIR "key-pair"
#define OWN_DEVICE "device"

typedef struct {
    AccountState state;
    World *world;
    signal_context *context;
    signal_protocol_store_context *stores;
    gboolean trusting; /* A device may show a key that is new to us. */
} Vault;

/* The vault must not move afterwards. */
void vault_init(Vault *vault, const AccountState *state, World *world);
void vault_clear(Vault *vault);

/* The record, to be freed, or NULL. `written` may be NULL. */
GBytes *vault_get(const Vault *vault, const char *shelf, const char *name, int64_t *written);
/* With NULL bytes, removes it. */
void vault_put(Vault *vault, const char *shelf, const char *name, const void *bytes, gsize length);
/* Removes the records that have not been written for so long. */
void vault_prune(Vault *vault, const char *shelf, int64_t age);

/* Removes the least recently written of someone's devices, if there are more than `most`. */
void vault_limit_devices(Vault *vault, const char *shelf, const char *jid, guint most);

/* A number on our own shelf; 0 if there is none. */
uint32_t vault_get_number(const Vault *vault, const char *name);
void vault_put_number(Vault *vault, const char *name, uint32_t number);

/* To be freed. */
char *vault_device_name(const char *jid, uint32_t device);
gboolean vault_has_device(const Vault *vault, const char *shelf, const char *jid, uint32_t device);

/* The library's objects are counted references. */
void vault_unref(void *pointer_to_object);
#define COUNTED __attribute__((cleanup(vault_unref)))
G_DEFINE_AUTOPTR_CLEANUP_FUNC(signal_buffer, signal_buffer_bzero_free)

/* A copy, to be freed; NULL for NULL. */
GBytes *vault_bytes(const signal_buffer *buffer);
