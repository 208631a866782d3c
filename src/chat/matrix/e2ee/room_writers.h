/* Megolm outwards: our key for each room, who has it, and encrypting with it.
 * These keys are never stored: each run makes its own, so no crash or backup can reuse one. */
#pragma once

#include "chat/matrix/e2ee/devices.h"

GHashTable *room_writers_new(void);

/* Goes on with the messages that waited for device lists, or fails them. */
void room_writers_resume(E2ee *e2ee, gboolean answered);

/* The device will be given each room's key again. */
void room_writers_forget_device(E2ee *e2ee, const Device *device);
