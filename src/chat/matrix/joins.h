/* Getting into rooms and out of them: configured rooms, invitations and upgrades. */
#pragma once

#include "chat/matrix/rooms.h"

typedef struct Joins Joins;

Joins *joins_new(Rooms *rooms);
void joins_free(Joins *joins);

/* After the first sync: takes up the configured rooms, and joins that were cut short. */
void joins_start(Joins *joins);

/* The options name other rooms now. joins_review leaves those that were dropped. */
void joins_reconfigure(Joins *joins);

/* The path that joins an item of `rooms`, to be freed. */
char *joins_path_for(const char *configured);

/* Whether the account may have no further room. */
gboolean joins_is_full(const Joins *joins);

/* By its id, or by its address in the config. */
ChatLeaving joins_quit(Joins *joins, const char *name);

gboolean joins_is_configured(const Joins *joins, const char *place);
/* Whether the bot has been kicked from a configured room, and is trying to get back in. */
gboolean joins_is_returning(const Joins *joins, const char *place);

/* What a sync says. `events` is the invitation's array of state. The last may free the room. */
void joins_invited(Joins *joins, const char *id, Json *events);
void joins_entered(Joins *joins, MatrixRoom *room, gboolean is_first_sync);
void joins_upgraded(Joins *joins, const MatrixRoom *room, const char *via);
void joins_left(Joins *joins, MatrixRoom *room, gboolean banned);

/* After each sync: leaves rooms that everyone else has left, and those that a tombstone named
 * falsely. A configured room is never left. */
void joins_review(Joins *joins);
