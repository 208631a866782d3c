/* Fetches the state of the joined rooms for which a sync answer has none.
 *
 * Continuwuity and Tuwunel leave out a room with no new events, even when they are asked for the
 * full state. After a restart, the bot would know neither that it is in that room nor who else is.
 */
#pragma once

#include "chat/matrix/account.h"

typedef struct MissingState MissingState;

/* `failure` is NULL if the answer is as whole as it will get. Otherwise it is worth syncing again.
 */
typedef void MissingStateDone(void *data, const Reply *failure);

MissingState *missing_state_new(MatrixAccount *account, MissingStateDone *done, void *data);
/* The api's requests must have been cancelled, or have ended. */
void missing_state_free(MissingState *missing);

/* Puts the rooms and their state in the answer. If `may_lack_rooms`, it first asks which rooms the
 * bot is in. Borrows the answer until `done`, which may be called before this returns. */
void missing_state_fill(MissingState *missing, Json *answer, gboolean may_lack_rooms);
