/* Olm: the private channel to one other device, over which room keys travel. */
#pragma once

#include "chat/matrix/e2ee/devices.h"

/* The plaintext of an m.room.encrypted to-device event, if it is ours and names its sender and us
 * rightly; otherwise NULL. Whether the sender owns the keys in it is for the caller to check. */
Json *channel_decrypt(E2ee *e2ee, Json *event);

gboolean channel_exists(E2ee *e2ee, const Device *device);

/* Adds the device to the body of a /keys/claim; and opens a channel from the answer to that. */
void channel_add_claim(Json *body, const Device *device);
gboolean channel_open(E2ee *e2ee, const Device *device, Json *answer);

/* Adds a message to `messages`, by user and device. Borrows the content. */
void channel_add_message(E2ee *e2ee, Json *messages, const Device *device, const char *type,
                         Json *content);
/* Takes over the messages. */
void channel_send(E2ee *e2ee, Json *messages, ReplyHandler *done, void *data);

/* Goes on with the repair of broken channels, once device lists have come. */
void channel_repair_all(E2ee *e2ee);
void channel_repair_free(gpointer data);
