/* A player's rating, and the arithmetic of Glickman's Glicko-2 system. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    double value;
    double deviation;
    double volatility;
    int64_t time; /* When the player's last rated game ended. */
} Rating;

typedef struct {
    Rating opponent;
    double score; /* 1, 0.5 or 0. */
} GlickoResult;

/* The rating of someone who has yet to play. */
Rating glicko_start(void);
/* The rating after so many rating periods without a game. */
Rating glicko_rest(Rating rating, double periods);
/* The rating after one period with these games, of which there is at least one. */
Rating glicko_update(Rating rating, const GlickoResult *results, int count);

/* Whether the rating rests on too few recent games to be trusted. */
gboolean rating_is_unsure(Rating rating);
