/* The life of a game once its commands have been checked: each step is stored and announced. */
#pragma once

#include "host/say.h"

/* Whether the seat's player still needs the routing rule explained. */
gboolean referee_is_new(const Seat *seat);

/* Stores a new challenge or game, whose home must be set. */
void referee_open(Host *host, Game *game);

/* Starts an opened game whose seats are both taken. */
void referee_begin(Host *host, Game *game);

/* `cell` must be legal. `lag` is for how long the move was on its way. If it comes too late, the
 * game is lost on time instead. */
void referee_move(Host *host, Game *game, int cell, int64_t lag);

/* Goes back to before the side's last move. It must have made one. */
void referee_take_back(Host *host, Game *game, Side side);

void referee_end(Host *host, Game *game, Outcome result, GameEnding ending);
/* The side on turn has run out of time. */
void referee_flag(Host *host, Game *game);

/* Ends a challenge or game with no result. The caller says why. */
void referee_call_off(Host *host, Game *game, GameEnding ending);
