/* Self-play games as positions with the result to be learned. */
#pragma once

#include <glib.h>

#include "ai/engine/weights.h"

/* As the side on turn sees it, which is X. */
typedef struct {
    uint16_t pattern[BOARDS];
    uint8_t forced;
    float target; /* The expected result. */
} Sample;

typedef struct {
    uint8_t square[SYMMETRIES][SQUARES + 1]; /* A free move stays one. */
    uint16_t pattern[SYMMETRIES][PATTERNS];
} Symmetries;

/* Appends a file's positions, but for those that a search never asks the net about.
 * A target takes `lambda` from the next position's, and the rest from the position's own search. */
void samples_read(GArray *samples, const Patterns *patterns, const char *path, double lambda);

void symmetries_init(Symmetries *symmetries, const Patterns *patterns);
Sample sample_turned(const Symmetries *symmetries, const Sample *sample, int symmetry);
