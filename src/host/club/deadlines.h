/* What happens to challenges and games when nobody acts: reminders, losses on time, and endings. */
#pragma once

#include "host/core/core.h"
#include "model/game.h"

/* Deals with each game whose deadline had passed by `time`, unless an answer that was sent before
 * the deadline may still arrive. `current`, if not NULL, is a place that is known to have been read
 * up to `time`. */
void deadlines_run(Core *core, int64_t time, const Place *current);

/* Call at the start, since the wall clock may have been set back while the bot was down. */
void deadlines_resume(Core *core);

/* Call when the database works again. In each place that lost a command, a player on a live clock
 * gets their board anew, and is charged only from then. */
void deadlines_call_again(Core *core);

/* Stops the live clocks of each room that the bot has dropped out of. An outage of a whole account
 * needs no such care: its served time stops. */
void deadlines_watch_places(Core *core);

/* Whether no move from before `deadline` can still be on its way. If that is not known yet, the
 * chat is asked to find out. */
gboolean deadlines_has_surely_passed(Core *core, const Game *game, int64_t deadline);
