/* Glickman's Glicko-2 rating system. */
#pragma once

#include "store/ratings.h"

typedef struct {
    Rating opponent;
    double score; /* 1, 0.5 or 0. */
} GlickoResult;

/* Of someone who has yet to play. */
Rating glicko_start(void);

/* After so many rating periods without a game. */
Rating glicko_rest(Rating rating, double periods);

/* After one period with these games, of which there is at least one. */
Rating glicko_update(Rating rating, const GlickoResult *results, int count);
