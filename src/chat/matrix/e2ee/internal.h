/* What the parts of the encryption share. */
#pragma once

#include "chat/matrix/e2ee.h"
#include "chat/matrix/e2ee/ratchet.h"

#define OLM "m.olm.v1.curve25519-aes-sha2"
#define MEGOLM "m.megolm.v1.aes-sha2"
#define ONE_TIME_KEY "signed_curve25519"

typedef struct Identity Identity;
typedef struct Devices Devices;

/* For cross_signing.c, while it waits for a person to approve new keys. */
typedef struct {
    char *url; /* Where they do that; NULL unless the server has asked for it. */
    Backoff backoff;
    guint timer;
} Approval;

struct E2ee {
    Api *api;
    const E2eeHandler *handler;
    void *data;
    char *pickle_key;
    Identity *identity;
    Devices *devices;
    GHashTable *repairs; /* A user and a Curve25519 key -> Repair */
    GHashTable *writers; /* Room id -> Writer */
    Approval approval;
    int64_t pruned;
};

/* The start of a body for /keys/query or /keys/claim. It has the homeserver give up on other
 * servers well before we give up on it, so that the answer for everyone else still comes. */
Json *e2ee_keys_request(const E2ee *e2ee);
