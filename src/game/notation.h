/* The names of squares and cells: writing them, and reading a move as people type it. */
#pragma once

#include <stdbool.h>

typedef enum {
    NOTATION_EMPTY,
    NOTATION_UNKNOWN,
    NOTATION_SEVERAL,        /* More than one cell is named. */
    NOTATION_ROW_AND_COLUMN, /* "4 4": two digits, which might be meant as either, or as two cells.
                              */
    NOTATION_OUT_OF_RANGE,   /* A number, but no cell's. */
    NOTATION_NUMBER,         /* "42" */
    NOTATION_SQUARE,         /* "sw": a square of whichever board is forced. */
    NOTATION_PAIR,           /* "c sw": a board, then a square. */
} NotationKind;

typedef struct {
    NotationKind kind;
    int board;     /* For a number or a pair; or the first of two digits. */
    int square;    /* For a number, a pair or a square; or the second of two digits. */
    int as_square; /* The one square that a pair may also mean ("top centre"), or -1. */
    bool talk;     /* Other words follow the move. */
    bool everyday; /* The move is one everyday word or letter, such as "right". */
} Notation;

/* "nw" to "se", for a board or for a square in one. */
const char *notation_compass(int square);

/* The emoji that points to a square, or to a board. */
const char *notation_arrow(int square);

/* The cell at a row and column of the whole 9x9 grid. */
int notation_cell_at(int row, int column);

/* The cell that a move names if play is in the board `forced`. Negative if it names no one cell. */
int notation_cell(Notation move, int forced);

/* `text` is UTF-8 in which spaces, digits and punctuation have been folded to ASCII. */
Notation notation_read(const char *text);
