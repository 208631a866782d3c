/* The board in 30 columns of ASCII, for a monospace font. */
#include "game/notation.h"
#include "render/render.h"

static const char *const big_x[3] = {"  \\   / ", "    X   ", "  /   \\ "};
static const char *const big_o[3] = {"  /---\\ ", "  |   | ", "  \\---/ "};

static void append_cell(GString *out, const Record *record, int cell)
{
    if (position_check(&record->position, cell) == MOVE_LEGAL) {
        g_string_append_c(out, (char)('0' + cell / 10));
        g_string_append_c(out, (char)('0' + cell % 10));
    } else {
        g_string_append_c(out, ' ');
        g_string_append_c(out, position_mark(&record->position, cell));
    }
}

/* One row of one small board, in eight columns. */
static void append_row(GString *out, const Record *record, int first_cell)
{
    Outcome outcome = position_board_outcome(&record->position, first_cell / 9);
    int last = record_last_move(record) - first_cell;
    gsize start = out->len;

    if (outcome == OUTCOME_X || outcome == OUTCOME_O) {
        g_string_append(out, (outcome == OUTCOME_X ? big_x : big_o)[first_cell % 9 / 3]);
    } else {
        for (int i = 0; i < 3; i++) {
            if (i > 0)
                g_string_append_c(out, ' ');
            append_cell(out, record, first_cell + i);
        }
    }
    if (last >= 0 && last < 3)
        out->str[start + 3 * (gsize)last] = '*';
}

char *render_text(const Record *record)
{
    GString *out = g_string_sized_new(384);

    for (int row = 0; row < 9; row++) {
        if (row > 0)
            g_string_append(out, row % 3 == 0 ? "\n---------+----------+---------\n" : "\n");
        for (int column = 0; column < 9; column += 3) {
            if (column > 0)
                g_string_append(out, " | ");
            append_row(out, record, notation_cell_at(row, column));
        }
    }
    return g_string_free(out, FALSE);
}
