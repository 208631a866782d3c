/* A puzzle is a game against the bot that starts near its end and keeps to a known line. */
#pragma once

#include "host/club/new_game.h"

/* The number of moves that suits a player, by how they have done so far. */
int puzzle_suitable_length(Core *core, int64_t player);

/* Begins the player's next puzzle of so many moves, and returns it, to be freed. The plan's terms
 * are not used. */
Game *puzzle_begin(Core *core, const GamePlan *plan, int moves);

/* Whether a legal cell solves the puzzle's present position. */
gboolean puzzle_accepts(const Game *game, int cell);
