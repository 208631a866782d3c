/* How long the player on turn has taken, and has left. Only the caller saves a game that it
 * changes. */
#pragma once

#include "host/say.h"

#define CLAIM_AFTER (7 * DAY)
#define ABANDONED_AFTER (30 * DAY)

/* Whether the game has a clock, both sides have moved, and a person is on turn. */
gboolean timing_is_on(const Game *game);

/* Begins a turn. On a clock, it is charged only once its board has gone out. */
void timing_begin_turn(Host *host, Game *game);
/* That board has gone out to a place. */
void timing_start_clock(Host *host, Game *game, int64_t place);

int64_t timing_spent(Host *host, const Game *game);
/* On a live clock; or for the present move, on a daily one. May be below 0. */
int64_t timing_left(Host *host, const Game *game, Side side);

/* Takes the turn's time, less the `lag` of the command that ends it, off a live clock. FALSE if
 * there was not enough. */
gboolean timing_charge(Host *host, Game *game, int64_t lag);

/* How long until the game needs looking at, if nobody moves. Both sides must have moved. */
int64_t timing_until_due(Host *host, const Game *game);
/* How long until the player who waits may claim the win. */
int64_t timing_until_claim(Host *host, const Game *game);
