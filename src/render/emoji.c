/* The board in emoji, which line up in any font. */
#include "game/notation.h"
#include "render/render.h"

/* Figure dashes are as wide as digits, even in a proportional font. */
#define NO_NUMBER "‒‒"
/* Some clients drop a line that is truly empty. */
#define GAP "\n\u00a0\n"

static bool is_legal(const Record *record, int cell)
{
    return position_check(&record->position, cell) == MOVE_LEGAL;
}

static const char *glyph(const Record *record, int cell)
{
    char mark = position_mark(&record->position, cell);
    Outcome board = position_board_outcome(&record->position, cell / 9);
    int square = cell % 9;

    if (cell == record_last_move(record))
        return mark == 'X' ? "❎" : "🟢";
    if (board == OUTCOME_X)
        return square % 2 == 0 ? "🟥" : "⬛";
    if (board == OUTCOME_O)
        return square != 4 ? "🟦" : "⬛";
    if (mark != '.')
        return mark == 'X' ? "❌" : "🔵";
    return is_legal(record, cell) ? "🟨" : "⬜";
}

static void append_numbers(GString *out, const Record *record, int first_cell)
{
    for (int cell = first_cell; cell < first_cell + 3; cell++) {
        if (cell > first_cell)
            g_string_append_c(out, ' ');
        if (is_legal(record, cell))
            g_string_append_printf(out, "%02d", cell);
        else
            g_string_append(out, NO_NUMBER);
    }
}

static bool band_is_playable(const Position *position, int band)
{
    for (int board = 3 * band; board < 3 * band + 3; board++) {
        if (position_legal_squares(position, board) != 0)
            return true;
    }
    return false;
}

static void append_board_numbers(GString *out, const Record *record, int board)
{
    for (int row = 0; row < 3; row++) {
        g_string_append(out, row == 0 ? GAP : "\n");
        append_numbers(out, record, 9 * board + 3 * row);
    }
}

static void append_all_numbers(GString *out, const Record *record)
{
    for (int row = 0; row < 9; row++) {
        if (!band_is_playable(&record->position, row / 3))
            continue;
        g_string_append(out, row % 3 == 0 ? GAP : "\n");
        for (int column = 0; column < 9; column += 3) {
            if (column > 0)
                g_string_append(out, " | ");
            append_numbers(out, record, notation_cell_at(row, column));
        }
    }
}

char *render_emoji(const Record *record)
{
    GString *out = g_string_sized_new(512);
    int forced = record->position.forced;

    for (int row = 0; row < 9; row++) {
        if (row > 0)
            g_string_append(out, row % 3 == 0 ? GAP : "\n");
        for (int column = 0; column < 9; column++) {
            if (column > 0 && column % 3 == 0)
                g_string_append(out, "  ");
            g_string_append(out, glyph(record, notation_cell_at(row, column)));
        }
    }
    /* Beside the board, the numbers would wrap on a phone. */
    if (forced == ANY_BOARD)
        append_all_numbers(out, record);
    else
        append_board_numbers(out, record, forced);
    return g_string_free(out, FALSE);
}
