/* The rules of Ultimate Tic-Tac-Toe, on bitboards. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    BOARDS = 9,
    SQUARES = 9,
    SYMMETRIES = 8,
    CELLS = 81, /* A cell's number is 9 * board + square. */
    ANY_BOARD = -1,
    NO_CELL = -1,
};

typedef enum {
    SIDE_X,
    SIDE_O,
} Side;

/* The values are stored in databases. */
typedef enum {
    OUTCOME_OPEN = 0,
    OUTCOME_X = 1,
    OUTCOME_O = 2,
    OUTCOME_DRAW = 3,
} Outcome;

/* A value: copy it to try a move. Each mask has a bit for each square of a 3x3 grid. */
typedef struct {
    uint16_t marks[2][BOARDS];
    uint16_t won[2];
    uint16_t closed; /* Boards that are won or full. */
    int16_t forced;  /* The board to play in, or ANY_BOARD. */
    uint8_t turn;    /* A Side. */
    uint8_t outcome; /* An Outcome. */
} Position;

typedef enum {
    MOVE_LEGAL,
    MOVE_GAME_OVER,
    MOVE_NO_SUCH_CELL,
    MOVE_WRONG_BOARD,
    MOVE_BOARD_CLOSED,
    MOVE_CELL_TAKEN,
} MoveCheck;

static inline Side side_other(Side side)
{
    return side == SIDE_X ? SIDE_O : SIDE_X;
}

static inline char side_letter(Side side)
{
    return side == SIDE_X ? 'X' : 'O';
}

static inline Outcome side_wins(Side side)
{
    return side == SIDE_X ? OUTCOME_X : OUTCOME_O;
}

/* The outcome must be a win. */
static inline Side outcome_winner(Outcome outcome)
{
    return outcome == OUTCOME_O ? SIDE_O : SIDE_X;
}

/* Whether a mask of a 3x3 grid has three in a line. */
bool squares_hold_line(unsigned mask);

/* Where a turn or a mirroring of the grid takes a square. Symmetry 0 leaves it. */
int square_turned(int square, int symmetry);

Position position_start(void);

MoveCheck position_check(const Position *position, int cell);

/* `cell` must be legal. */
void position_play(Position *position, int cell);

/* The squares of `board` that may be played now, as a mask. */
unsigned position_legal_squares(const Position *position, int board);

/* Writes the legal cells in rising order and returns their count. A finished game has none. */
int position_legal_cells(const Position *position, uint8_t cells[CELLS]);

/* 'X', 'O' or '.'. */
char position_mark(const Position *position, int cell);

Outcome position_board_outcome(const Position *position, int board);

/* The number of move sequences of exactly `depth` plies. */
uint64_t position_perft(const Position *position, int depth);
