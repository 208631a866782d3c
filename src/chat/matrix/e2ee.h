/* End-to-end encryption: all that the rest of the program knows of it. */
#pragma once

#include "chat/matrix/rooms.h"

/* How the stored sessions' keys begin. */
#define E2EE_SESSION_KEYS "olm:"

typedef struct E2ee E2ee;

typedef enum {
    E2EE_READY,
    E2EE_FAILED,    /* Worth another try. */
    E2EE_KEYS_LOST, /* The server knows this device by keys that we no longer have. */
} E2eeStatus;

typedef struct {
    /* `reply` is the request that failed, or NULL. The E2ee may be freed from here. */
    void (*started)(void *data, E2eeStatus status, const Reply *reply);
    /* Something that could not be decrypted before may be readable now. */
    void (*learnt)(void *data);
} E2eeHandler;

/* Loads or makes the device's keys, publishes and cross-signs them, and then calls started(), never
 * before it has returned. Nothing below may be called unless the status was E2EE_READY.
 * Returns NULL in a build without libolm, and for a token that has no device. */
E2ee *e2ee_start(Api *api, const E2eeHandler *handler, void *data);
/* The api's requests must have been cancelled, or have ended. */
void e2ee_free(E2ee *e2ee);

/* The device's id and key, as clients show them, to be freed. */
char *e2ee_fingerprint(E2ee *e2ee);

/* Takes a whole sync answer, before its timelines are read. Returns whether it may have brought a
 * key. */
gboolean e2ee_take_sync(E2ee *e2ee, Json *sync);

typedef enum {
    E2EE_OPENED,
    E2EE_NO_KEY_YET,
    E2EE_WITHHELD, /* The sender has said that no key will come. */
    E2EE_BROKEN,   /* Damaged, replayed or forged. */
} E2eeOpening;

/* On success, `plain` gets an object with the event's real type and content. */
E2eeOpening e2ee_decrypt(E2ee *e2ee, const char *room, Json *event, Json **plain);

/* `content` is that of an m.room.encrypted event, for the callee to own; or NULL on failure. */
typedef void E2eeSealed(void *data, Json *content);

/* Shares the room's key with whoever lacks it, and encrypts a message. One at a time for a room.
 * `done` may be called before this returns. */
void e2ee_encrypt(E2ee *e2ee, const Rooms *rooms, const char *room, Json *message, E2eeSealed *done,
                  void *data);

/* Whether e2ee_encrypt would now succeed before it returns, and store nothing. */
gboolean e2ee_has_shared_key(E2ee *e2ee, const MatrixRoom *room);

/* The next message in the room gets a new key. */
void e2ee_rotate(E2ee *e2ee, const char *room);
