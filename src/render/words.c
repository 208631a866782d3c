/* The board in sentences, for a screen reader. */
#include "game/notation.h"
#include "render/render.h"

static void append_squares(GString *out, unsigned squares)
{
    for (int square = 0; square < 9; square++) {
        if ((squares >> square & 1) == 0)
            continue;
        g_string_append(out, notation_name(square));
        if (squares >> (square + 1) != 0)
            g_string_append(out, ", ");
    }
}

static void append_marks(GString *out, const Position *position, int board)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        if (position->marks[side][board] == 0)
            continue;
        g_string_append_printf(out, " %c at ", side_letter(side));
        append_squares(out, position->marks[side][board]);
        g_string_append_c(out, '.');
    }
}

static void append_board(GString *out, const Position *position, int board)
{
    Outcome outcome = position_board_outcome(position, board);
    const char *name = notation_name(board);

    g_string_append_printf(out, "%c%s board:", g_ascii_toupper(name[0]), name + 1);
    if (outcome == OUTCOME_OPEN)
        append_marks(out, position, board);
    else if (outcome == OUTCOME_DRAW)
        g_string_append(out, " drawn.");
    else
        g_string_append_printf(out, " won by %c.", outcome == OUTCOME_X ? 'X' : 'O');
    g_string_append_c(out, '\n');
}

/* All 81 cells by name would take minutes to hear, so a free move gives numbers alone. */
static void append_free_cells(GString *out, const Position *position, int board)
{
    unsigned squares = position_legal_squares(position, board);
    bool forced = position->forced == board;

    if (squares == 0)
        return;
    g_string_append_printf(out, "Free in the %s board:", notation_name(board));
    if (squares == 0777 && !forced) {
        g_string_append_printf(out, " %d to %d.\n", 9 * board, 9 * board + 8);
        return;
    }
    for (int square = 0; square < 9; square++) {
        if ((squares >> square & 1) == 0)
            continue;
        g_string_append_printf(out, " %d", 9 * board + square);
        if (forced)
            g_string_append_printf(out, " %s", notation_name(square));
        g_string_append(out, squares >> (square + 1) != 0 ? "," : ".\n");
    }
}

char *render_words(const Record *record)
{
    const Position *position = &record->position;
    GString *out = g_string_new(NULL);
    unsigned empty = 0;

    for (int board = 0; board < BOARDS; board++) {
        if ((position->marks[SIDE_X][board] | position->marks[SIDE_O][board]) == 0)
            empty |= 1U << board;
        else
            append_board(out, position, board);
    }
    if (empty == 0777) {
        g_string_append(out, "All nine boards are empty.\n");
    } else if (empty != 0) {
        g_string_append(out, "Empty boards: ");
        append_squares(out, empty);
        g_string_append(out, ".\n");
    }
    for (int board = 0; board < BOARDS; board++)
        append_free_cells(out, position, board);
    return g_strchomp(g_string_free(out, FALSE));
}
