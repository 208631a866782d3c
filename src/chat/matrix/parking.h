/* Encrypted events that wait for their key. They are stored, since a sync brings each only once. */
#pragma once

#include "chat/matrix/account.h"

Parking *parking_new(MatrixAccount *account);
void parking_free(Parking *parking);

/* If the key is `withheld`, the sender is told at once; otherwise after a while. */
void parking_add(Parking *parking, const MatrixRoom *room, Json *event, int64_t time,
                 gboolean withheld);

/* Tries them all again, oldest first. */
void parking_retry(Parking *parking);
