/* How much time the player on turn has used, and has left. Unless a function says otherwise, its
 * caller saves the game. */
#pragma once

#include "host/core/core.h"
#include "model/game.h"

#define CHALLENGE_LIFE DAY
#define FIRST_MOVE_LIFE (3 * DAY)
/* In a game with no clock, for how long a player may stay away. */
#define CLAIM_AFTER (7 * DAY)
#define ABANDONED_AFTER (30 * DAY)

/* Begins a turn. A clock does not run until turn_start_clock(). */
void turn_begin(Core *core, Game *game);

/* The board of a game's step has gone out to a place. If that turn is timed and still waits for it,
 * this starts the clock and saves the game. */
void turn_start_clock(Core *core, int64_t id, int step, int64_t place);

/* On a live clock, the side's time for the game; on a daily one, for the present move. May be below
 * 0. */
int64_t turn_time_left(Core *core, const Game *game, Side side);

/* Takes the turn's time off a live clock, less the `lag` of the command that ends the turn. Returns
 * FALSE if there was not enough. */
gboolean turn_charge(Core *core, Game *game, int64_t lag);

/* Whether the running live clock is low, and its player has yet to be warned in this game. */
gboolean turn_needs_warning(Core *core, const Game *game);

/* Whether the bot cannot speak where the player on turn is called, because that very player has
 * muted it or thrown it out. Their clock then runs all the same. */
gboolean turn_player_silenced_bot(Core *core, const Game *game);

/* How long until the game's next deadline, if nobody moves. Both sides must have moved, unless
 * it is a game of a tournament. */
int64_t turn_until_deadline(Core *core, const Game *game);
/* Sets `due` to that deadline, or to a warning before it, and saves the game. */
void turn_save_deadline(Core *core, Game *game);

/* How long until the player who waits may claim the win. */
int64_t turn_until_claim(Core *core, const Game *game);
