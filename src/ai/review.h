/* A finished game as the engine sees it in hindsight. The same game always gets the same review. */
#pragma once

#include "ai/mind.h"
#include "game/record.h"

enum {
    REVIEW_TURNS_OF_A_SIDE = 2,
    REVIEW_TURNS_MAX = 2 * REVIEW_TURNS_OF_A_SIDE,
    /* The fall in a side's chances, in percent, that makes a move a turning point. */
    REVIEW_SLIP_MIN = 12,
    /* For each side's worst move, so that a game lost by inches still teaches something. */
    REVIEW_WORST_SLIP_MIN = 5,
};

/* Indexed by the number of moves made. */
typedef struct {
    Record record;
    int nodes; /* For a first look at each position. */
    int open;  /* The positions that are still to be looked at. */
    int second_looks;
    Opinion opinions[CELLS];
    bool looked_again[CELLS];
    int16_t score[CELLS + 1]; /* For X. */
    uint8_t best[CELLS];
} Review;

Review review_begin(const Record *record);

/* Looks at one more position, from the last backwards, and then longer at the turning points.
 * Returns whether that was all. */
bool review_step(Review *review, Mind *mind, const atomic_bool *stop);
/* The same for a few positions, after which other work should get a turn. */
bool review_a_while(Review *review, Mind *mind, const atomic_bool *stop);

/* The side's expected result in percent, a draw being half a win. Only a proof gives 0 or 100. */
int review_chance(const Review *review, int plies, Side side);

/* A score for X as such a percentage. */
int review_percent(int score, Side side);

/* How far the move took its side's chances down, in percent. */
int review_slip(const Review *review, int ply);

/* The ply of the side's worst turning point, or -1. */
int review_worst(const Review *review, Side side);
/* The same of either side. */
int review_worst_of_all(const Review *review);

/* Writes the plies of each side's worst moves, in the order of play, and returns their count. */
int review_turning_points(const Review *review, int plies[REVIEW_TURNS_MAX]);
