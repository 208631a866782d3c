/* Follows whether the bot may post in a room, for the log, and to know who has silenced it. */
#pragma once

#include "chat/matrix/rooms.h"

/* rooms_apply(), which also notes an event that mutes the bot or gives it its voice back. */
gboolean mutes_apply(Rooms *rooms, MatrixRoom *room, Json *event);

/* The same for the events of a sync's "state". */
gboolean mutes_apply_state(Rooms *rooms, MatrixRoom *room, Json *events);

/* After all that a sync has to say about a room that the bot is in. */
void mutes_review(Rooms *rooms, MatrixRoom *room);

/* Takes the event that has ended the bot's stay. */
void mutes_note_removal(Rooms *rooms, const MatrixRoom *room, Json *event);
