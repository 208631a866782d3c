/* What the engine makes of a position. */
#pragma once

#include <math.h>

#include "game/position.h"

enum {
    /* An estimate is this many times the logit of the expected result. */
    SCORE_UNIT = 256,
    SCORE_ESTIMATE_MAX = 16 * SCORE_UNIT,
    /* Less the plies that it takes. Such a score is a proof, though there may be a faster win. */
    SCORE_WIN = 10000,
    SCORE_PROVEN = SCORE_WIN - 2 * CELLS,
    SEARCH_DEPTH_MAX = 63,
};

typedef struct {
    int cell;
    int score; /* For the side on turn. */
    int depth;
    bool solved; /* The score is the result of best play. */
} Opinion;

/* The expected result, from 0 for a loss to 1 for a win. */
static inline double score_chance(int score)
{
    return 1 / (1 + exp(-(double)score / SCORE_UNIT));
}
