/* Leaving a room at an admin's word. That waits for the end of the loop's turn, since the chat may
 * be in the middle of handing over that very room's message. */
#pragma once

#include "host/core/core.h"
#include "model/place.h"

/* `asker` gave the command in `place`. `name` is the room's, or "" for that place itself. */
void leaving_plan(Core *core, const Place *place, const char *asker, const char *name);

/* Leaves the planned rooms, and answers. Call before the turn's commit. */
void leaving_carry_out(Core *core);

/* For an item of the Core's `leavings`. */
void leaving_free(gpointer leaving);
