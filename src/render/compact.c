/* The board in four lines of ASCII: the big board, the nine small ones side by side under their
 * names, and what to type.
 *
 *     big     nw  n   ne    w   c   e     sw  s   se    centre
 *     o . .   ooo x.. ... | ... x.. ... | ... x.. ...    x 37 38
 *     . * .   ooo ... ... | ... .O. ... | ... ... ...   39  O 41
 *     . . .   ooo ... ... | ... ... ... | ... ... ...   42 43 44
 */
#include <string.h>

#include "game/notation.h"
#include "lang/lang.h"
#include "render/render.h"

#define GUTTER "   "

enum {
    PLAIN = ' ',
    PLAYABLE = 'g',
};

typedef struct {
    const Record *record;
    GString *text;
    GString *inks;
} Canvas;

static void put(Canvas *canvas, const char *text, int width, char ink)
{
    g_string_append_printf(canvas->text, "%*s", width, text);
    while (canvas->inks->len < canvas->text->len)
        g_string_append_c(canvas->inks, ink);
}

static void put_mark(Canvas *canvas, bool is_x, bool is_last)
{
    if (is_last)
        put(canvas, is_x ? "X" : "O", 0, is_x ? 'R' : 'B');
    else
        put(canvas, is_x ? "x" : "o", 0, is_x ? 'r' : 'b');
}

static bool is_playable(const Canvas *canvas, int board)
{
    return position_legal_squares(&canvas->record->position, board) != 0;
}

/* A won board is filled with its owner's mark. */
static void put_cell(Canvas *canvas, int cell)
{
    const Position *position = &canvas->record->position;
    Outcome outcome = position_board_outcome(position, cell / 9);
    bool won = outcome == OUTCOME_X || outcome == OUTCOME_O;
    char mark = position_mark(position, cell);

    if (won || mark != '.')
        put_mark(canvas, won ? outcome == OUTCOME_X : mark == 'X',
                 cell == record_last_move(canvas->record));
    else
        put(canvas, ".", 0, is_playable(canvas, cell / 9) ? PLAYABLE : PLAIN);
}

static void put_big_row(Canvas *canvas, int row)
{
    for (int board = 3 * row; board < 3 * row + 3; board++) {
        Outcome outcome = position_board_outcome(&canvas->record->position, board);
        if (board % 3 > 0)
            put(canvas, " ", 0, PLAIN);
        if (outcome == OUTCOME_X || outcome == OUTCOME_O)
            put_mark(canvas, outcome == OUTCOME_X, false);
        else if (is_playable(canvas, board))
            put(canvas, "*", 0, PLAYABLE);
        else
            put(canvas, outcome == OUTCOME_DRAW ? "#" : ".", 0, PLAIN);
    }
}

static void put_strip_row(Canvas *canvas, int row)
{
    for (int board = 0; board < BOARDS; board++) {
        put(canvas, board == 0 ? GUTTER : board % 3 == 0 ? " | " : " ", 0, PLAIN);
        for (int column = 0; column < 3; column++)
            put_cell(canvas, 9 * board + 3 * row + column);
    }
}

/* The numbers of a free move would take 90 columns, so that gets the cells' names. */
static void put_key_row(Canvas *canvas, int row)
{
    const Position *position = &canvas->record->position;

    for (int square = 3 * row; square < 3 * row + 3; square++) {
        int cell = 9 * position->forced + square;
        char number[12];

        put(canvas, square % 3 == 0 ? GUTTER : " ", 0, PLAIN);
        if (position->forced == ANY_BOARD) {
            put(canvas, notation_compass(square), 2, PLAYABLE);
        } else if (position_check(position, cell) == MOVE_LEGAL) {
            g_snprintf(number, sizeof number, "%02d", cell);
            put(canvas, number, 0, PLAYABLE);
        } else {
            put(canvas, " ", 0, PLAIN);
            put_cell(canvas, cell);
        }
    }
}

static void put_titles(Canvas *canvas)
{
    const Position *position = &canvas->record->position;
    g_autofree char *big = lang_text((Audience){0}, SAY_COMPACT_BIG);
    int gap = 8 - (int)g_utf8_strlen(big, -1);

    put(canvas, big, 0, PLAIN);
    for (int board = 0; board < BOARDS; board++) {
        const char *name = notation_compass(board);
        put(canvas, "", gap, PLAIN);
        put(canvas, name, 0, is_playable(canvas, board) ? PLAYABLE : PLAIN);
        gap = (board % 3 == 2 ? 6 : 4) - (int)strlen(name);
    }
    if (position->outcome != OUTCOME_OPEN)
        return;

    g_autofree char *key = lang_text(
        (Audience){0}, position->forced == ANY_BOARD ? SAY_COMPACT_CELLS : SAY_SQUARE_NAME,
        .square = position->forced);
    put(canvas, "", gap, PLAIN);
    put(canvas, key, 0, PLAIN);
}

static Canvas draw(const Record *record)
{
    Canvas canvas = {record, g_string_sized_new(256), g_string_sized_new(256)};

    put_titles(&canvas);
    for (int row = 0; row < 3; row++) {
        put(&canvas, "\n", 0, '\n');
        put_big_row(&canvas, row);
        put_strip_row(&canvas, row);
        if (record->position.outcome == OUTCOME_OPEN)
            put_key_row(&canvas, row);
    }
    return canvas;
}

char *render_compact(const Record *record)
{
    Canvas canvas = draw(record);

    g_string_free(canvas.inks, TRUE);
    return g_string_free(canvas.text, FALSE);
}

char *render_compact_inks(const Record *record)
{
    Canvas canvas = draw(record);

    g_string_free(canvas.text, TRUE);
    return g_string_free(canvas.inks, FALSE);
}

bool render_compact_has_numbers(const Position *position)
{
    return position->forced != ANY_BOARD;
}
