/* Puts what the engine has found into words. */
#pragma once

#include "ai/review.h"
#include "host/core/core.h"
#include "model/game.h"

/* Replies to `asker` with a move for the game's present position, its point, and the outlook. */
void coaching_say_hint(Core *core, const Game *game, const Place *place, const char *asker,
                       Opinion opinion);

void coaching_say_review(Core *core, const Game *game, const Place *place, const Review *review);
