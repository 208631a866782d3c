/* The board in emoji, which line up in any font. */
#include "game/notation.h"
#include "render/render.h"

/* Two en dashes are about as wide as two digits, and never wider. */
#define NO_NUMBER "––"
/* Without the variation selector, some fonts draw these two as text, at another width. */
#define WHITE_SQUARE "⬜\ufe0f"
#define BLACK_SQUARE "⬛\ufe0f"
/* Some clients drop a line that is truly empty. */
#define GAP "\u00a0"

static bool is_legal(const Record *record, int cell)
{
    return position_check(&record->position, cell) == MOVE_LEGAL;
}

static const char *glyph(const Record *record, const BoardNotes *notes, int cell)
{
    char mark = position_mark(&record->position, cell);
    Outcome board = position_board_outcome(&record->position, cell / 9);
    int square = cell % 9;

    if (notes_mark_played(notes, cell))
        return EMOJI_PLAYED;
    if (notes_mark_better(notes, cell))
        return EMOJI_BETTER;
    if (cell == record_last_move(record))
        return mark == 'X' ? "❎" : "🟢";
    if (board == OUTCOME_X)
        return square % 2 == 0 ? "🟥" : BLACK_SQUARE;
    if (board == OUTCOME_O)
        return square != 4 ? "🟦" : BLACK_SQUARE;
    if (mark != '.')
        return mark == 'X' ? "❌" : "🔵";
    return is_legal(record, cell) ? "🟨" : WHITE_SQUARE;
}

static int playable_boards_in(const Position *position, int band)
{
    int count = 0;

    for (int board = 3 * band; board < 3 * band + 3; board++)
        count += position_legal_squares(position, board) != 0;
    return count;
}

/* A phone has room for three numbers beside a row, which is one board's worth. */
bool render_emoji_has_numbers(const Position *position)
{
    for (int band = 0; band < 3; band++) {
        if (playable_boards_in(position, band) > 1)
            return false;
    }
    return true;
}

/* The numbers in a row of the one playable board that it crosses, after `lead`; or nothing. */
static void append_numbers(GString *out, const char *lead, const Record *record, int row)
{
    for (int column = 0; column < 9; column++) {
        int cell = notation_cell_at(row, column);
        if (position_legal_squares(&record->position, cell / SQUARES) == 0)
            continue;
        g_string_append(out, column % 3 == 0 ? lead : " ");
        if (is_legal(record, cell))
            g_string_append_printf(out, "%02d", cell);
        else
            g_string_append(out, NO_NUMBER);
    }
}

static void append_board_names(GString *out, const char *lead, const char *between, int band)
{
    for (int board = 3 * band; board < 3 * band + 3; board++)
        g_string_append_printf(out, "%s%s", board % 3 == 0 ? lead : between,
                               notation_compass(board));
}

static void append_cells(GString *out, const Record *record, const BoardNotes *notes, int row)
{
    for (int column = 0; column < 9; column++) {
        if (column > 0 && column % 3 == 0)
            g_string_append(out, "  ");
        g_string_append(out, glyph(record, notes, notation_cell_at(row, column)));
    }
}

char *render_emoji(const Record *record, const BoardNotes *notes)
{
    GString *out = g_string_sized_new(640);
    bool has_numbers = render_emoji_has_numbers(&record->position);

    for (int row = 0; row < 9; row++) {
        if (row > 0)
            g_string_append(out, row % 3 == 0 ? "\n" GAP "\n" : "\n");
        append_cells(out, record, notes, row);
        if (has_numbers)
            append_numbers(out, "  ", record, row);
        else if (row % 3 == 1)
            append_board_names(out, "  ", "  ", row / 3);
    }
    return g_string_free(out, FALSE);
}

static bool band_has_labels(const Position *position, int band)
{
    return !render_emoji_has_numbers(position) || playable_boards_in(position, band) > 0;
}

/* The line below three boards. */
static void append_labels(GString *out, const Record *record, int band)
{
    if (!render_emoji_has_numbers(&record->position)) {
        append_board_names(out, "\n", " | ", band);
        return;
    }
    for (int row = 3 * band; row < 3 * band + 3; row++)
        append_numbers(out, row % 3 == 0 ? "\n" : " | ", record, row);
}

char *render_narrow_emoji(const Record *record, const BoardNotes *notes)
{
    GString *out = g_string_sized_new(640);

    for (int band = 0; band < 3; band++) {
        for (int row = 3 * band; row < 3 * band + 3; row++) {
            if (row > 0)
                g_string_append_c(out, '\n');
            append_cells(out, record, notes, row);
        }
        if (band_has_labels(&record->position, band))
            append_labels(out, record, band);
        else if (band < 2)
            g_string_append(out, "\n" GAP);
    }
    return g_string_free(out, FALSE);
}

int render_emoji_lines(const Position *position, bool is_narrow)
{
    return is_narrow && band_has_labels(position, 2) ? 12 : 11;
}
