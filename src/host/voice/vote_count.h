/* What a board says of the votes in a game that a room plays together. */
#pragma once

#include "host/core/core.h"
#include "lang/lang.h"
#include "model/game.h"

/* Adds a line on how the room last voted, or before its first move, on how voting works. It adds
 * nothing for any other game. */
void vote_count_add(Prose *prose, Core *core, const Game *game);

/* The step at which the room last voted. Below 0 if it has not. */
int vote_count_last_step(const Game *game);
