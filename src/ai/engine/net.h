/* The learned evaluation, in integers, so that every processor gives the same scores. */
#pragma once

#include <stdalign.h>
#include <stdlib.h>

#include "ai/engine/weights.h"
#include "ai/opinion.h"

enum {
    /* Fixed points: the fraction bits of views and of later layers, and of squared views. */
    VIEW_BITS = 10,
    SQUARE_BITS = 7,
    FIRST_SUM_BITS = SQUARE_BITS + 6,
};

/* Sums wrap around, so that adding and removing rows in any order gives the same result. */
typedef struct {
    alignas(64) uint16_t unit[NET_VIEW];
} Row;

typedef struct {
    Row of[2];
} Views;

typedef struct Net Net;

/* Scores the node that the move led to, given the views before it. Writes those after it. */
typedef int NetStep(const Net *net, const Views *before, const Node *parent, Move move,
                    const Node *child, Views *after);

/* Everything that depends on one pattern alone is worked out in advance. Read-only, once made. */
struct Net {
    Row placed[PATTERNS][BOARDS];
    Views forced[PATTERNS];
    Views forced_place[BOARDS + 1];
    Row line[NET_LINES][NET_LINE_STATES];

    /* Inputs lie in fours or in pairs, as the multiply-and-add instructions take them. */
    alignas(64) int8_t first[NET_VIEWS / 4][NET_FIRST][4];
    int16_t second[NET_FIRST / 2][NET_SECOND][2];
    int32_t first_bias[NET_FIRST];
    int32_t second_bias[NET_SECOND];
    int32_t last[NET_SECOND];
    int32_t last_bias;

    NetStep *step; /* The fastest that this processor has. */
    Patterns patterns;
};

/* For what holds rows. Like g_malloc, it never fails; free() frees it. */
void *aligned_new(size_t alignment, size_t size);

/* Takes some tens of milliseconds. */
Net *net_new(const Weights *weights);
void net_free(Net *net);

/* Scores a node from nothing, and writes its views. */
int net_score(const Net *net, const Node *node, Views *views);

NetStep net_step_portable;

/* NULL on a processor without AVX2. */
NetStep *net_step_avx2(void);

/* For the steps: exchanges the rows of the lines that a move changed by closing a board. */
void net_change_lines(const Net *net, const Node *parent, const Node *child, Views *views);

/* For the steps: the score for the last layer's sum. */
static inline int net_finish(const Net *net, int32_t sum)
{
    int score = (sum / (1 << VIEW_BITS) + net->last_bias) / ((1 << WEIGHT_BITS) / SCORE_UNIT);

    if (score > SCORE_ESTIMATE_MAX)
        return SCORE_ESTIMATE_MAX;
    return score < -SCORE_ESTIMATE_MAX ? -SCORE_ESTIMATE_MAX : score;
}

/* The pattern of the forced board as the side on turn sees it. A free move has a row of zeros. */
static inline const Views *net_forced_rows(const Net *net, const Node *node)
{
    if (node->forced == NODE_FREE_MOVE)
        return &net->forced[PATTERN_DRAWN];
    return &net->forced[net->patterns.all[node->pattern[node->forced]].view[node->turn]];
}

static inline const Row *net_placed_row(const Net *net, const Node *node, int board, int side)
{
    return &net->placed[net->patterns.all[node->pattern[board]].view[side]][board];
}
