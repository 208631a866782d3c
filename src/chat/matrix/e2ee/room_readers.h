/* Megolm inwards: the keys that others give us for a room, and decrypting with them. */
#pragma once

#include "chat/matrix/e2ee/internal.h"

/* `plain` is an m.room_key that came over Olm from the device with that Curve25519 key. */
void room_readers_take_key(E2ee *e2ee, Json *plain, const char *curve);
void room_readers_take_withheld(E2ee *e2ee, Json *event);

/* Forgets the keys that have not been used for long. */
void room_readers_prune(E2ee *e2ee);
