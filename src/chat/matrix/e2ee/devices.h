/* Other people's devices. Kept in memory only, so after a restart everyone is asked about again. */
#pragma once

#include "chat/matrix/e2ee/internal.h"

typedef struct {
    char *user;
    char *id;
    char *curve;
    char *ed;
    int64_t claim_failed; /* When it last had no one-time key for us, or 0. */
} Device;

/* A key of a device_keys object, by its algorithm; or NULL. */
const char *device_key(Json *keys, const char *algorithm);

/* Whether a device_keys object is that user's, and is signed by the device itself. */
gboolean device_keys_are_sound(Json *keys, const char *user);

/* `changed` is called after each answer from the server, good or not. */
typedef void DevicesChanged(E2ee *e2ee, gboolean answered);

Devices *devices_new(E2ee *e2ee, DevicesChanged *changed);
void devices_free(Devices *devices);

void devices_take_sync(Devices *devices, Json *sync);

/* The user's devices, which last until the next answer; or NULL, in which case they are asked for.
 */
GPtrArray *devices_of(Devices *devices, const char *user);

/* The device with this key, or NULL. If the user is not known to have it, they are asked about
 * again, though at most once a minute; `asking` says whether an answer is to come. */
Device *devices_find(Devices *devices, const char *user, const char *curve, gboolean *asking);
