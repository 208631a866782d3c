/* Encrypted events that wait for their key. They are stored, since a sync brings each only once. */
#pragma once

#include "chat/matrix/account.h"

Parking *parking_new(MatrixAccount *account);
void parking_free(Parking *parking);

/* `time` is when it was sent. If its key does not come soon, or there is no room for it, the sender
 * is told to send it again, and it is dropped so that it cannot run as well. */
void parking_add(Parking *parking, const MatrixRoom *room, Json *event, int64_t time);

/* Drops one user's. Not from within a call to the sink. */
void parking_forget(Parking *parking, const char *sender);

/* Tries them all again, oldest first. */
void parking_retry(Parking *parking);

/* `time`, or just before the oldest event that waits in the place if that is earlier. */
int64_t parking_heard_until(const Parking *parking, const char *place, int64_t time);
