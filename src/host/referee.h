/* The life of a game once its commands have been checked: each step is stored and announced. */
#pragma once

#include "host/say.h"

/* Whether the seat's player still needs the routing rule explained. */
gboolean referee_is_new(const Seat *seat);

/* Stores a new challenge or game, which its home then follows. */
void referee_open(Host *host, Game *game, const Place *home);

/* Starts an opened game whose seats are both taken. */
void referee_begin(Host *host, Game *game);

/* `cell` must be legal. */
void referee_move(Host *host, Game *game, int cell);

void referee_resign(Host *host, Game *game, Side side);

/* Ends a challenge or game with no result. The caller says why. */
void referee_call_off(Host *host, Game *game, GameEnding ending);
