/* The votes in games that a room plays together. Each belongs to a game and one of its steps. */
#pragma once

#include "model/game.h"
#include "store/store.h"

/* A choice is a cell, or this. */
enum {
    VOTE_TO_RESIGN = CELLS
};

typedef struct {
    int choice;
    int votes;
} VoteCount;

/* For the game's present step. It replaces the player's earlier vote. */
void store_vote(Store *store, const Game *game, int64_t player, int choice, int64_t time);

/* An array of VoteCount, the most votes first. Of a tie, the choice that was named first leads. */
GArray *store_votes_count(Store *store, int64_t game, int step);
int store_voters(Store *store, int64_t game, int step);
/* How many people who voted at the step `earlier` have not voted at `step`. */
int store_voters_missing(Store *store, int64_t game, int step, int earlier);
/* When the first vote came, or 0. */
int64_t store_votes_opened(Store *store, int64_t game, int step);

/* Removes a game's votes, except those of the steps from `first` to `last`. */
void store_votes_keep(Store *store, int64_t game, int first, int last);

/* Where both have voted, the vote of `into` stands. */
void store_votes_merge(Store *store, int64_t into, int64_t from);
