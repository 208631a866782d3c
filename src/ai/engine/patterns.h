/* Every small board, with those that play alike under one number: its pattern. */
#pragma once

#include "game/position.h"

enum {
    ALL_SQUARES = 0777,
    SMALL_BOARDS = 19683, /* 3^9 */

    /* A closed board is only its outcome. */
    PATTERN_X = 0,
    PATTERN_O = 1,
    PATTERN_DRAWN = 2,
    PATTERNS = 8629,
};

typedef struct {
    uint16_t next[2][SQUARES]; /* After a side plays a free square. */
    uint16_t free;
    uint16_t winning[2]; /* The squares that would win it for a side. */
    uint16_t view[2];    /* The pattern with the side's marks as X. */
    bool winnable[2];    /* The side has won it, or still could. */
} Pattern;

typedef struct {
    Pattern all[PATTERNS];
    uint16_t example[PATTERNS][2]; /* The marks of one board with the pattern. */
    uint16_t by_marks[SMALL_BOARDS];
    uint16_t completing[ALL_SQUARES + 1]; /* The squares that give a mask a line. */
    bool has_line[ALL_SQUARES + 1];
    int count;
} Patterns;

void patterns_init(Patterns *patterns);

int patterns_find(const Patterns *patterns, unsigned x_marks, unsigned o_marks);
