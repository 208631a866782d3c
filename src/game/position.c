#include "game/position.h"

enum {
    FULL = 0777
};

bool squares_hold_line(unsigned mask)
{
    unsigned rows = mask & (mask >> 1) & (mask >> 2) & 0111;
    unsigned columns = mask & (mask >> 3) & (mask >> 6);

    return (rows | columns) != 0 || (mask & 0421) == 0421 || (mask & 0124) == 0124;
}

int square_turned(int square, int symmetry)
{
    int row = symmetry & 1 ? 2 - square / 3 : square / 3;
    int column = symmetry & 2 ? 2 - square % 3 : square % 3;

    return symmetry & 4 ? 3 * column + row : 3 * row + column;
}

static unsigned taken_squares(const Position *position, int board)
{
    return position->marks[SIDE_X][board] | position->marks[SIDE_O][board];
}

static bool has_bit(unsigned mask, int bit)
{
    return (mask >> bit & 1) != 0;
}

static unsigned playable_boards(const Position *position)
{
    if (position->outcome != OUTCOME_OPEN)
        return 0;
    return position->forced == ANY_BOARD ? FULL & ~position->closed : 1U << position->forced;
}

Position position_start(void)
{
    return (Position){.forced = ANY_BOARD, .turn = SIDE_X, .outcome = OUTCOME_OPEN};
}

MoveCheck position_check(const Position *position, int cell)
{
    if (position->outcome != OUTCOME_OPEN)
        return MOVE_GAME_OVER;
    if (cell < 0 || cell >= CELLS)
        return MOVE_NO_SUCH_CELL;

    int board = cell / 9;
    if (!has_bit(playable_boards(position), board))
        return position->forced == ANY_BOARD ? MOVE_BOARD_CLOSED : MOVE_WRONG_BOARD;
    return has_bit(taken_squares(position, board), cell % 9) ? MOVE_CELL_TAKEN : MOVE_LEGAL;
}

void position_play(Position *position, int cell)
{
    Side side = position->turn;
    int board = cell / 9;
    int square = cell % 9;
    uint16_t board_bit = (uint16_t)(1U << board);

    position->marks[side][board] |= (uint16_t)(1U << square);
    if (squares_hold_line(position->marks[side][board])) {
        position->won[side] |= board_bit;
        position->closed |= board_bit;
    } else if (taken_squares(position, board) == FULL) {
        position->closed |= board_bit;
    }

    if (squares_hold_line(position->won[side]))
        position->outcome = (uint8_t)side_wins(side);
    else if (position->closed == FULL)
        position->outcome = OUTCOME_DRAW;

    bool routed = position->outcome == OUTCOME_OPEN && !has_bit(position->closed, square);
    position->forced = (int16_t)(routed ? square : ANY_BOARD);
    position->turn = (uint8_t)side_other(side);
}

unsigned position_legal_squares(const Position *position, int board)
{
    return has_bit(playable_boards(position), board) ? FULL & ~taken_squares(position, board) : 0;
}

int position_legal_cells(const Position *position, uint8_t cells[CELLS])
{
    int count = 0;

    for (unsigned boards = playable_boards(position); boards != 0; boards &= boards - 1) {
        int board = __builtin_ctz(boards);
        for (unsigned rest = FULL & ~taken_squares(position, board); rest != 0; rest &= rest - 1)
            cells[count++] = (uint8_t)(9 * board + __builtin_ctz(rest));
    }
    return count;
}

char position_mark(const Position *position, int cell)
{
    if (has_bit(position->marks[SIDE_X][cell / 9], cell % 9))
        return 'X';
    return has_bit(position->marks[SIDE_O][cell / 9], cell % 9) ? 'O' : '.';
}

Outcome position_board_outcome(const Position *position, int board)
{
    if (has_bit(position->won[SIDE_X], board))
        return OUTCOME_X;
    if (has_bit(position->won[SIDE_O], board))
        return OUTCOME_O;
    return has_bit(position->closed, board) ? OUTCOME_DRAW : OUTCOME_OPEN;
}

uint64_t position_perft(const Position *position, int depth)
{
    if (depth <= 0)
        return 1;

    uint8_t cells[CELLS];
    int count = position_legal_cells(position, cells);
    if (depth == 1)
        return (uint64_t)count;

    uint64_t nodes = 0;
    for (int i = 0; i < count; i++) {
        Position next = *position;
        position_play(&next, cells[i]);
        nodes += position_perft(&next, depth - 1);
    }
    return nodes;
}
