/* Our own device: its keys, keeping them published, and signing with them. */
#pragma once

#include "chat/matrix/e2ee/internal.h"

struct Identity {
    E2ee *e2ee;
    OlmAccount *account;
    char *curve;
    char *ed;
    int64_t fallback_made; /* 0 once the fallback key before it is forgotten. */
    int64_t count_due;     /* When a sync without a count is next doubted, by chat_monotonic(). */
    gboolean has_fallback;
    gboolean started;
    gboolean uploading;
    gboolean counts_are_old; /* The sync under way may have begun before the last upload. */
    Json *cross_signed;      /* The device's keys, with both signatures. */
    Json *published;         /* What the server held for our user at the start. */
};

/* Sets the E2ee's pickle key, publishes, and calls its started(). */
Identity *identity_start(E2ee *e2ee);
void identity_free(Identity *identity);

void identity_save(Identity *identity);
void identity_take_sync(Identity *identity, Json *sync);

/* The device's keys, signed by itself. */
Json *identity_device_keys(Identity *identity);

/* Adds a signature to an object, under a user and "ed25519:" and a key's name. */
void identity_attach_signature(Json *object, const char *user, const char *name,
                               const char *signature);
gboolean identity_check_signature(Json *object, const char *user, const char *name,
                                  const char *key);
