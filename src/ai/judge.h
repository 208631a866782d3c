/* A quick opinion of a position, for answering the offer of a draw. */
#pragma once

#include "game/position.h"

/* Whether the side can force a win in two moves, or wins clearly more random games than it loses.
 */
bool ai_is_winning(const Position *position, Side side);
