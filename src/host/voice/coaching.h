/* The coach's messages. An `asker` is a name, as its owner wrote it. */
#pragma once

#include "ai/review.h"
#include "host/core/core.h"
#include "model/game.h"

/* Replies with a move for the game's present position, its point, and the outlook. */
void coaching_say_hint(Core *core, const Game *game, const Place *place, const char *asker,
                       Opinion opinion);

/* Replies with who was ahead in a position of the game, and names no move. */
void coaching_say_who_leads(Core *core, const Game *game, const Place *place, const char *asker,
                            const Record *record, Opinion opinion);

/* Two messages: the chances and the turning points, with those of `player` first if they played;
 * and the board before the worst. */
void coaching_say_review(Core *core, const Game *game, const Place *place, int64_t player,
                         const Review *review);

/* The ply of the player's worst move, or of anyone's if they did not play; or -1. */
int coaching_worst_move(const Game *game, int64_t player, const Review *review);

/* Replies with how a retry's first move compares with the earlier game's, whose review this is.
 * `chance` is the mover's after the new move. */
void coaching_say_verdict(Core *core, const Game *game, const Place *place, const char *asker,
                          const Review *review, int chance);
