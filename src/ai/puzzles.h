/* Forced wins that the solver has proved. Each of the winner's moves but the last is the only one
 * that wins, and each reply holds out longest. */
#pragma once

#include "game/record.h"

/* How many of the winner's moves a puzzle takes. */
enum {
    PUZZLE_MOVES_MIN = 2,
    PUZZLE_MOVES_MAX = 6,
    PUZZLES_OF_A_LENGTH = 101, /* A prime, so that any stride visits them all. */
};

/* The whole game, whose last 2 * moves - 1 plies are the solution. */
Record puzzles_get(int moves, int index);
