/* The board as a PNG. */
#include "render/picture/canvas.h"
#include "render/picture/digits.h"
#include "render/picture/frame.h"
#include "render/render.h"

enum {
    CELL = 72,
    BOARD = 3 * CELL,
    GAP = 18,
    CORNER = 14,
};
G_STATIC_ASSERT(3 * BOARD + 4 * GAP == PICTURE_WIDTH && PICTURE_WIDTH == PICTURE_HEIGHT);

static Point step(Point from, int square, int distance)
{
    int column = square % 3 - 1;
    int row = square / 3 - 1;

    return (Point){from.x + column * distance, from.y + row * distance};
}

static Point board_centre(int board)
{
    return step((Point){PICTURE_WIDTH / 2.0, PICTURE_HEIGHT / 2.0}, board, BOARD + GAP);
}

static Point cell_centre(int cell)
{
    return step(board_centre(cell / 9), cell % 9, CELL);
}

static void draw_paper(cairo_t *cairo, Point centre, Outcome outcome, gboolean is_lit)
{
    static const Colour papers[] = {
        [OUTCOME_OPEN] = PAPER, [OUTCOME_X] = X_WASH, [OUTCOME_O] = O_WASH, [OUTCOME_DRAW] = DRAWN};
    double reach = BOARD / 2.0 - 10;

    if (is_lit) {
        canvas_trace_tile(cairo, centre, BOARD + 12, BOARD + 12, CORNER + 6);
        canvas_use(cairo, LIT_EDGE, 1);
        cairo_fill(cairo);
    }
    canvas_trace_tile(cairo, centre, BOARD, BOARD, CORNER);
    canvas_use(cairo, is_lit ? LIT : papers[outcome], 1);
    cairo_fill(cairo);
    for (int side = -1; side <= 1 && outcome == OUTCOME_OPEN; side += 2) {
        cairo_move_to(cairo, centre.x + side * CELL / 2.0, centre.y - reach);
        cairo_rel_line_to(cairo, 0, 2 * reach);
        cairo_move_to(cairo, centre.x - reach, centre.y + side * CELL / 2.0);
        cairo_rel_line_to(cairo, 2 * reach, 0);
    }
    canvas_stroke(cairo, is_lit ? LIT_RULE : PAPER_RULE, 1, 2);
}

static void draw_cell(cairo_t *cairo, const Position *position, int cell, double alpha)
{
    Point centre = cell_centre(cell);
    char mark = position_mark(position, cell);

    if (mark != '.') {
        canvas_mark(cairo, mark == 'X', centre, CELL, alpha);
    } else if (position_check(position, cell) == MOVE_LEGAL) {
        digits_trace(cairo, cell, centre.x, centre.y, 29);
        canvas_stroke(cairo, NUMBER, 1, 3.8);
    }
}

static void draw_board(cairo_t *cairo, const Position *position, int board)
{
    Outcome outcome = position_board_outcome(position, board);
    gboolean is_won = outcome == OUTCOME_X || outcome == OUTCOME_O;

    draw_paper(cairo, board_centre(board), outcome, position_legal_squares(position, board) != 0);
    for (int cell = 9 * board; cell < 9 * board + 9; cell++)
        draw_cell(cairo, position, cell, outcome == OUTCOME_OPEN ? 1 : is_won ? 0.13 : 0.4);
    if (is_won)
        canvas_mark(cairo, outcome == OUTCOME_X, board_centre(board), BOARD * 1.15, 1);
}

/* It has an edge as well as a colour, and lies on top of a big mark. */
static void draw_last_move(cairo_t *cairo, const Position *position, int cell)
{
    canvas_trace_tile(cairo, cell_centre(cell), CELL - 8, CELL - 8, 10);
    canvas_use(cairo, LAST, 1);
    cairo_fill_preserve(cairo);
    canvas_stroke(cairo, LAST_EDGE, 1, 4);
    canvas_mark(cairo, position_mark(position, cell) == 'X', cell_centre(cell), CELL - 8, 1);
}

/* A review's two moves differ in shape as well as colour: one is struck out, and one ringed. */
static void draw_notes(cairo_t *cairo, const BoardNotes *notes)
{
    Point played = cell_centre(notes->played);
    Point better = cell_centre(notes->better);
    double reach = CELL / 2.0 - 4;

    canvas_trace_tile(cairo, played, CELL - 8, CELL - 8, 4);
    cairo_move_to(cairo, played.x - reach, played.y + reach);
    cairo_line_to(cairo, played.x + reach, played.y - reach);
    canvas_stroke(cairo, X_INK, 1, 5);

    cairo_new_sub_path(cairo);
    cairo_arc(cairo, better.x, better.y, reach + 1, 0, 2 * G_PI);
    canvas_use(cairo, LAST_EDGE, 1);
    cairo_fill(cairo);
    digits_trace(cairo, notes->better, better.x, better.y, 29);
    canvas_stroke(cairo, WHITE, 1, 4.4);
}

static void draw_winning_lines(cairo_t *cairo, const Position *position)
{
    static const int lines[][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                   {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};

    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
        unsigned mask = 1U << lines[i][0] | 1U << lines[i][1] | 1U << lines[i][2];
        Point from = board_centre(lines[i][0]);
        Point to = board_centre(lines[i][2]);
        Point beyond = {(to.x - from.x) * 0.18, (to.y - from.y) * 0.18};
        if ((position->won[SIDE_X] & mask) == mask || (position->won[SIDE_O] & mask) == mask) {
            cairo_move_to(cairo, from.x - beyond.x, from.y - beyond.y);
            cairo_line_to(cairo, to.x + beyond.x, to.y + beyond.y);
        }
    }
    canvas_use(cairo, WHITE, 1);
    cairo_set_line_width(cairo, 22);
    cairo_stroke_preserve(cairo);
    canvas_stroke(cairo, LINE, 1, 13);
}

/* The player on turn has the colour of the legal cells, and a winner that of the last move. */
static Colour plate_of(const Position *position, Side side)
{
    if (position->outcome == OUTCOME_OPEN)
        return position->turn == side ? LIT : DRAWN;
    return position->outcome == side_wins(side) ? LAST : DRAWN;
}

GBytes *render_picture(const Record *record, const BoardNotes *notes, const char *const *labels)
{
    const Colour plates[] = {plate_of(&record->position, SIDE_X),
                             plate_of(&record->position, SIDE_O)};
    cairo_t *cairo = frame_new(PICTURE_HEIGHT, labels, plates);

    for (int board = 0; board < BOARDS; board++)
        draw_board(cairo, &record->position, board);
    draw_winning_lines(cairo, &record->position);
    if (record->plies > 0)
        draw_last_move(cairo, &record->position, record_last_move(record));
    if (notes->is_marked)
        draw_notes(cairo, notes);
    return canvas_finish(cairo);
}
