/* The shape of the learned evaluation, which the engine and its trainer share.
 *
 * Two dense layers turn a pattern's features into its meaning. A side's view of the game is the
 * sum of each board's meaning, weighted by its place, and of a row for each line of boards. The
 * views of the side on turn and of the other, plus terms for the forced board, are clipped to
 * [0, 1] and squared. Three dense layers make of that the logit of the expected result.
 * Every other activation is clipped to [0, NET_CEILING]. */
#pragma once

#include "ai/engine/node.h"

enum {
    NET_FEATURES = 56,
    NET_SENSES = 64,
    NET_MEANINGS = 32,
    NET_VIEW = 64,
    NET_VIEWS = 2 * NET_VIEW,
    NET_FIRST = 16,
    NET_SECOND = 32,
    NET_LINES = 8,
    NET_LINE_STATES = 64,
    NET_CEILING = 4,

    /* A stored weight is a multiple of 2^-12, and under 4. */
    WEIGHT_BITS = 12,
    WEIGHT_LIMIT = 16000,
    /* Those of the first dense layer are used as bytes. */
    BYTE_WEIGHT_STEP = 64,
    BYTE_WEIGHT_LIMIT = INT8_MAX * BYTE_WEIGHT_STEP,
};

/* Each matrix has a row for each input. */
#define NET_LAYERS(Number) \
    Number sense[NET_FEATURES][NET_SENSES]; \
    Number sense_bias[NET_SENSES]; \
    Number meaning[NET_SENSES][NET_MEANINGS]; \
    Number meaning_bias[NET_MEANINGS]; \
    Number place[BOARDS][NET_MEANINGS][NET_VIEW]; \
    Number line[NET_LINES][NET_LINE_STATES][NET_VIEW]; \
    Number forced[NET_MEANINGS][NET_VIEWS]; \
    Number forced_place[BOARDS + 1][NET_VIEWS]; \
    Number first[NET_VIEWS][NET_FIRST]; \
    Number first_bias[NET_FIRST]; \
    Number second[NET_FIRST][NET_SECOND]; \
    Number second_bias[NET_SECOND]; \
    Number last[NET_SECOND]; \
    Number last_bias[1]

typedef struct {
    NET_LAYERS(int16_t);
} Layers;

enum {
    NET_WEIGHTS = sizeof(Layers) / sizeof(int16_t)
};

typedef union {
    int16_t all[NET_WEIGHTS];
    Layers layers;
} Weights;

/* What contrib/training made. */
extern const Weights weights_trained;

/* What the net is told of a pattern, for X: small counts. */
void weights_features(const Patterns *patterns, int number, uint8_t features[NET_FEATURES]);

/* Each of a line's boards is open, the side's, the other's or drawn. */
int weights_line_state(const Node *node, int side, int line);
