/* The board in four lines of 35 columns: the nine small boards side by side, under a line that says
 * what to type. That is all the room that a terminal client of 80 columns leaves beside its lists.
 *
 *     --  37  38 |39  --  41 |42  43  44
 *     ooo x.. ...|... x** ...|... x.. ...
 *     ooo ... ...|... *O* ...|... ... ...
 *     ooo ... ...|... *** ...|... ... ...
 *
 * The numbers are those of the starred cells, so each stands above the board to which it sends the
 * opponent. On a free move the boards' names stand there instead. */
#include "game/notation.h"
#include "render/render.h"

enum {
    PLAIN = ' ',
    PLAYABLE = 'g',
    /* A small board, and the gap after it. */
    PITCH = 4,
};

typedef struct {
    const Record *record;
    const BoardNotes *notes;
    GString *text;
    GString *inks;
} Canvas;

static void put(Canvas *canvas, const char *text, char ink)
{
    g_string_append(canvas->text, text);
    while (canvas->inks->len < canvas->text->len)
        g_string_append_c(canvas->inks, ink);
}

static void put_mark(Canvas *canvas, bool is_x, bool is_last)
{
    if (is_last)
        put(canvas, is_x ? "X" : "O", is_x ? 'R' : 'B');
    else
        put(canvas, is_x ? "x" : "o", is_x ? 'r' : 'b');
}

static bool is_playable(const Canvas *canvas, int board)
{
    return position_legal_squares(&canvas->record->position, board) != 0;
}

static bool is_forced(const Position *position)
{
    return position->outcome == OUTCOME_OPEN && position->forced != ANY_BOARD;
}

/* A bar ends each row of the big board. */
static void put_gap_before(Canvas *canvas, int board)
{
    if (board > 0)
        put(canvas, board % 3 == 0 ? "|" : " ", PLAIN);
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
    else if (notes_mark_played(canvas->notes, cell))
        put(canvas, "?", 'R');
    else if (notes_mark_better(canvas->notes, cell))
        put(canvas, "!", 'G');
    else if (is_playable(canvas, cell / 9))
        put(canvas, is_forced(position) ? "*" : ".", PLAYABLE);
    else
        put(canvas, ".", PLAIN);
}

static void put_row(Canvas *canvas, int row)
{
    for (int board = 0; board < BOARDS; board++) {
        put_gap_before(canvas, board);
        for (int column = 0; column < 3; column++)
            put_cell(canvas, 9 * board + 3 * row + column);
    }
}

static void put_label(Canvas *canvas, int board)
{
    const Position *position = &canvas->record->position;
    int cell = 9 * position->forced + board;
    char number[12];

    if (!is_forced(position)) {
        put(canvas, notation_compass(board), is_playable(canvas, board) ? PLAYABLE : PLAIN);
    } else if (position_check(position, cell) == MOVE_LEGAL) {
        g_snprintf(number, sizeof number, "%02d", cell);
        put(canvas, number, PLAYABLE);
    } else {
        put(canvas, "--", PLAIN);
    }
}

static void put_labels(Canvas *canvas)
{
    for (int board = 0; board < BOARDS; board++) {
        while ((int)canvas->text->len < PITCH * board - 1)
            put(canvas, " ", PLAIN);
        put_gap_before(canvas, board);
        put_label(canvas, board);
    }
}

static Canvas draw(const Record *record, const BoardNotes *notes)
{
    Canvas canvas = {record, notes, g_string_sized_new(160), g_string_sized_new(160)};

    put_labels(&canvas);
    for (int row = 0; row < 3; row++) {
        put(&canvas, "\n", '\n');
        put_row(&canvas, row);
    }
    return canvas;
}

char *render_compact(const Record *record, const BoardNotes *notes)
{
    Canvas canvas = draw(record, notes);

    g_string_free(canvas.inks, TRUE);
    return g_string_free(canvas.text, FALSE);
}

char *render_compact_inks(const Record *record, const BoardNotes *notes)
{
    Canvas canvas = draw(record, notes);

    g_string_free(canvas.text, TRUE);
    return g_string_free(canvas.inks, FALSE);
}

bool render_compact_has_numbers(const Position *position)
{
    return position->forced != ANY_BOARD;
}
