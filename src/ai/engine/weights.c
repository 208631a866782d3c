#include "ai/engine/weights.h"

#include <string.h>

const Weights weights_trained = {{
#include "ai/engine/weights.inc"
}};

/* For each square, how many others would win the board together with it, if neither does alone. */
static void count_partners(const Patterns *patterns, int number, int side, uint8_t *counts)
{
    const Pattern *pattern = &patterns->all[number];
    unsigned quiet = pattern->free & ~(unsigned)pattern->winning[side];

    for (unsigned rest = quiet; rest != 0; rest &= rest - 1) {
        int square = __builtin_ctz(rest);
        unsigned partners = patterns->all[pattern->next[side][square]].winning[side] & quiet;
        counts[square] = (uint8_t)__builtin_popcount(partners);
    }
}

static uint8_t *put_squares(uint8_t *features, unsigned mask)
{
    for (int square = 0; square < SQUARES; square++)
        *features++ = (uint8_t)(mask >> square & 1);
    return features;
}

void weights_features(const Patterns *patterns, int number, uint8_t features[NET_FEATURES])
{
    const Pattern *pattern = &patterns->all[number];

    memset(features, 0, NET_FEATURES);
    features = put_squares(features, pattern->free);
    for (int side = SIDE_X; side <= SIDE_O; side++) {
        features = put_squares(features, pattern->winning[side]);
        count_partners(patterns, number, side, features);
        features += SQUARES;
        *features++ = pattern->winnable[side];
        *features++ = pattern->winning[side] != 0;
        *features++ = __builtin_popcount(pattern->winning[side]) > 1;
        *features++ = number == PATTERN_X + side;
    }
    *features++ = number == PATTERN_DRAWN;
    *features++ = __builtin_popcount(pattern->free) == 1;
    *features = (uint8_t)(__builtin_popcount(pattern->free) & 1);
}

int weights_line_state(const Node *node, int side, int line)
{
    static const uint8_t boards[NET_LINES][3] = {
        {0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6},
    };
    unsigned low = node->closed & ~(unsigned)node->won[!side];
    unsigned high = node->closed & ~(unsigned)node->won[side];
    unsigned state = 0;

    for (int i = 0; i < 3; i++)
        state = state << 2 | (high >> boards[line][i] & 1) << 1 | (low >> boards[line][i] & 1);
    return (int)state;
}
