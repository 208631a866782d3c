/* What a finished game does to its players' ratings and totals. */
#pragma once

#include "host/core/core.h"
#include "model/game.h"
#include "model/rating.h"

/* Call when a game has just got its result. It fills in the seats' ratings, but does not save the
 * game. */
void results_record(Core *core, Game *game);

/* The player's rating as of now. Returns FALSE, and gives a beginner's, if they have had no rated
 * game. */
gboolean results_rating(Core *core, int64_t player, Rating *rating);
