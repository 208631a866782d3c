/* The life of a game, once a command has been found to be in order. Each step is stored and
 * announced.
 *
 * When the bot comes on turn, the game is only queued: see bot_take_turns(). */
#pragma once

#include "host/core/core.h"
#include "model/game.h"

/* Stores a new game as a challenge. Its home must be set. */
void referee_open(Core *core, Game *game);

/* Starts an opened game whose seats are both taken. */
void referee_begin(Core *core, Game *game);

/* `cell` must be legal. `lag` is for how long the move was on its way. If the move comes too late,
 * the game is lost on time instead. */
void referee_move(Core *core, Game *game, int cell, int64_t lag);

/* Goes back to before the side's last move. The side must have made one. */
void referee_take_back(Core *core, Game *game, Side side);

void referee_end(Core *core, Game *game, Outcome result, GameEnding ending);
void referee_resign(Core *core, Game *game, int64_t player);

/* The side on turn has run out of time. */
void referee_flag(Core *core, Game *game);

/* The side's player has left the game's tournament. They resign, or forfeit if they have not moved.
 */
void referee_withdraw(Core *core, Game *game, Side side);

/* Ends a challenge or a game with no result. It is for the caller to tell people why. */
void referee_call_off(Core *core, Game *game, GameEnding ending);
