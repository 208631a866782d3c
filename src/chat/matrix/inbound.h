/* Turns a room's events, encrypted or not, into the host's. */
#pragma once

#include "chat/matrix/account.h"

/* The types of event that inbound_event() reads, as the items of a JSON array. */
#define INBOUND_TYPES "\"m.room.message\",\"m.reaction\",\"m.room.encrypted\""

/* Tells the host that the bot has joined a room, or that it has someone to talk to in a direct
 * chat. */
void inbound_arrival(MatrixAccount *account, const MatrixRoom *room);

#define MATRIX_IDENTITY_PREFIX "matrix:"

void inbound_event(MatrixAccount *account, const MatrixRoom *room, Json *event);

/* Hands an m.room.encrypted event to the host if it can be opened now. `time` is when it was sent.
 */
E2eeOpening inbound_open(MatrixAccount *account, const MatrixRoom *room, Json *event, int64_t time,
                         gboolean overtaken);

/* Tells the host that an event cannot be read. `opening` is how the attempt ended. */
void inbound_unreadable(MatrixAccount *account, const MatrixRoom *room, Json *event,
                        E2eeOpening opening);
