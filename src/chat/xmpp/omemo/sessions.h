/* The ratchet with one other device, over which each payload's secret travels. */
#pragma once

#include "chat/xmpp/omemo/key_store.h"
#include "chat/xmpp/omemo/wire.h"

typedef struct {
    const char *jid;
    uint32_t device;
} Peer;

/* A secret, encrypted for one device. */
typedef struct {
    GBytes *bytes;
    gboolean opens_session;
} WrappedKey;

/* Takes the identity key in a bundle, which came from the peer's own server, to be the peer's. */
void sessions_note_identity(KeyStore *store, Peer peer, const Bundle *bundle);

/* Starts a new session. FALSE if the bundle is unsound. */
gboolean sessions_open(KeyStore *store, Peer peer, const Bundle *bundle);

/* The bytes are to be freed, and are NULL if there is no session. */
WrappedKey sessions_wrap(KeyStore *store, Peer peer, GBytes *secret);

typedef struct {
    GBytes *secret; /* To be freed. NULL on failure, which changes nothing. */
    gboolean is_repeat;
    uint32_t unanswered; /* How many the peer had sent before it since last hearing from us. */
} Unwrapped;

/* With `trusting`, the peer may show a new identity key. */
Unwrapped sessions_unwrap(KeyStore *store, Peer peer, WrappedKey key, gboolean trusting);
