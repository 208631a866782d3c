/* The reasons for and against a move, in words. */
#pragma once

#include "ai/review.h"
#include "lang/lang.h"

/* Adds why the move at a turning point was a mistake, and what was better. Returns whether it could
 * give a reason. */
gboolean explain_mistake(Prose *prose, const Review *review, int ply);

/* Adds why a move that was tried is worse than another, if there is a reason. Returns whether there
 * is. */
gboolean explain_worse_move(Prose *prose, const Position *position, int worse, int better);

/* Adds a hint: the move, what it does, a move to avoid, and the outlook. */
void explain_hint(Prose *prose, int64_t game, const Position *position, Opinion opinion);
