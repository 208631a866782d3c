/* Ratings, and the running totals that spare statistics a walk through the games. */
#pragma once

#include "model/rating.h"
#include "store/store.h"

/* FALSE, with nothing changed, if the player has had no rated game. */
gboolean store_rating_get(Store *store, int64_t player, Rating *rating);
void store_rating_set(Store *store, int64_t player, const Rating *rating);

typedef struct {
    int64_t wins;
    int64_t losses;
    int64_t draws;
} Tally;

/* In place of an opponent. */
enum {
    TALLY_BOT = 0,
    TALLY_PEOPLE = -1,
    TALLY_PUZZLES = -2, /* One that is put away unsolved counts as a draw. */
};

Tally store_tally_get(Store *store, int64_t player, int64_t opponent);
void store_tally_add(Store *store, int64_t player, int64_t opponent, Tally more);

/* A player with a rating, as a place knows them. */
typedef struct {
    int64_t player;
    char *name; /* The chosen one, or else that of their last rated game there. */
} Standing;

void store_standing_enter(Store *store, int64_t place, int64_t player, const char *label,
                          const char *label_key);
/* An array of Standing, the highest rating first. */
GArray *store_standings(Store *store, int64_t place, int limit);
/* 0 unless just one player there has gone by the name. */
int64_t store_standing_by_label(Store *store, int64_t place, const char *label_key);

/* Against how many players the player has had a rated game, up to `limit`. `except` does not count,
 * nor does anyone who has been erased. */
int store_rated_rivals(Store *store, int64_t player, int64_t except, int limit);

/* `into` gets the sums of both, and the surer of their ratings, all without their games against
 * each other. Call while the games still name `from`. */
void store_ratings_merge(Store *store, int64_t into, int64_t from);
/* Opponents keep their totals. */
void store_ratings_erase(Store *store, int64_t player);
