/* The life of a tournament, once a command has been found to be in order. Each step is stored, and
 * told to the room.
 *
 * The end of one of its games only sets its timer. tournaments_advance() then does the rest. */
#pragma once

#include "host/core/core.h"
#include "model/tournament.h"

/* Stores a new one, and enters its opener. Its room and terms must be set. */
void tournaments_open(Core *core, Tournament *tournament, const Seat *opener, gboolean unrated);

/* An open one must have room. In a running one, this brings back an entrant who has left. */
void tournaments_join(Core *core, Tournament *tournament, const Seat *seat, gboolean unrated);

/* The player must be in it. They lose the games that they have running. */
void tournaments_leave(Core *core, Tournament *tournament, int64_t player);
/* The same for all of theirs, without a word to the rooms. */
void tournaments_leave_all(Core *core, int64_t player);

/* It must be open, and have enough entrants. */
void tournaments_start(Core *core, Tournament *tournament);

/* Games in which both sides have moved go on as ordinary ones. */
void tournaments_cancel(Core *core, Tournament *tournament, gboolean has_expired);

/* For its timer: takes in results, begins the next round, and ends it. */
void tournaments_advance(Core *core, int64_t id);
