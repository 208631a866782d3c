/* The board in 30 columns of ASCII, for a monospace font. */
#include <string.h>

#include "render/render.h"

#define ROW " .  .  . |  .  .  . |  .  .  ."
#define BAND ROW "\n" ROW "\n" ROW
#define RULE "\n---------+----------+---------\n"

enum {
    LINE = sizeof ROW,
    BOARD_WIDTH = 8,
    BOARD_STEP = 11,
    CELL_STEP = 3,
};

static const char big_x[3][BOARD_WIDTH + 1] = {"  \\   / ", "    X   ", "  /   \\ "};
static const char big_o[3][BOARD_WIDTH + 1] = {"  /---\\ ", "  |   | ", "  \\---/ "};

/* The first of a cell's two columns. */
static char *spot(char *text, int board, int square)
{
    int line = board / 3 * 4 + square / 3;

    return &text[line * LINE + board % 3 * BOARD_STEP + square % 3 * CELL_STEP];
}

static void draw_board(char *text, const Position *position, int board)
{
    Outcome outcome = position_board_outcome(position, board);
    unsigned legal = position_legal_squares(position, board);

    if (outcome == OUTCOME_X || outcome == OUTCOME_O) {
        for (int row = 0; row < 3; row++)
            memcpy(spot(text, board, 3 * row), (outcome == OUTCOME_X ? big_x : big_o)[row],
                   BOARD_WIDTH);
        return;
    }
    for (int square = 0; square < SQUARES; square++) {
        int cell = SQUARES * board + square;
        if (legal >> square & 1)
            memcpy(spot(text, board, square),
                   (char[]){(char)('0' + cell / 10), (char)('0' + cell % 10)}, 2);
        else if (position->marks[SIDE_X][board] >> square & 1)
            spot(text, board, square)[1] = 'X';
        else if (position->marks[SIDE_O][board] >> square & 1)
            spot(text, board, square)[1] = 'O';
    }
}

char *render_text(const Record *record, const BoardNotes *notes)
{
    char *text = g_strdup(BAND RULE BAND RULE BAND);
    int last = record_last_move(record);

    for (int board = 0; board < BOARDS; board++)
        draw_board(text, &record->position, board);
    if (last != NO_CELL)
        *spot(text, last / SQUARES, last % SQUARES) = '*';
    if (notes->is_marked) {
        memset(spot(text, notes->played / SQUARES, notes->played % SQUARES), '?', 2);
        memset(spot(text, notes->better / SQUARES, notes->better % SQUARES), '!', 2);
    }
    return text;
}
