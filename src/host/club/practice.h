/* Games against the bot that start from a position. A puzzle starts near its end and keeps to a
 * known line, and so does the lesson. A retry goes on freely from a position of an earlier game. */
#pragma once

#include "host/club/new_game.h"

/* The number of moves that suits a player, by how they have done so far. */
int puzzle_suitable_length(Core *core, int64_t player);

/* Begins the player's next puzzle of so many moves, and returns it, to be freed. The plan's terms
 * are not used. */
Game *puzzle_begin(Core *core, const GamePlan *plan, int moves);

/* The same for the lesson. */
Game *lesson_begin(Core *core, const GamePlan *plan);

/* The same from just before a move of another game. The player takes that move's side. */
Game *retry_begin(Core *core, const GamePlan *plan, const Game *origin, int ply);

/* Whether a legal cell solves the puzzle's present position. */
gboolean puzzle_accepts(const Game *game, int cell);
