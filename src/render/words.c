/* The board in sentences, for a screen reader. */
#include "lang/lang.h"
#include "render/render.h"

/* The names of the squares in a mask, to be freed. */
static char *name_squares(Audience audience, unsigned squares)
{
    Prose names = prose_new(audience);

    for (int square = 0; square < SQUARES; square++) {
        if (squares >> square & 1)
            prose_add(&names, ", ", SAY_SQUARE_NAME, .square = square);
    }
    return prose_take(&names);
}

static void add_board(Prose *out, const Position *position, int board)
{
    Outcome outcome = position_board_outcome(position, board);
    Sentence sentence = outcome == OUTCOME_OPEN   ? SAY_WORDS_OPEN
                        : outcome == OUTCOME_DRAW ? SAY_WORDS_DRAWN
                                                  : SAY_WORDS_WON;
    g_auto(Prose) marks = prose_new(out->audience);

    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        g_autofree char *squares = name_squares(out->audience, position->marks[side][board]);
        if (position->marks[side][board] != 0)
            prose_add(&marks, " ", SAY_WORDS_MARKS, .side = side, .list = squares);
    }

    g_autofree char *text = lang_text(out->audience, sentence, .board = board,
                                      .side = outcome_winner(outcome), .text = marks.text->str);
    g_autofree char *line = lang_capitalise(text);
    prose_add_text(out, "\n", line);
}

/* All 81 cells by name would take minutes to hear, so a free move gives numbers alone. */
static void add_free_cells(Prose *out, const Position *position, int board)
{
    unsigned squares = position_legal_squares(position, board);
    bool forced = position->forced == board;
    int first = SQUARES * board;
    g_auto(Prose) cells = prose_new(out->audience);

    for (int square = 0; square < SQUARES; square++) {
        if (squares >> square & 1)
            prose_add(&cells, ", ", forced ? SAY_WORDS_CELL : SAY_CELL_NUMBER,
                      .cell = first + square, .square = square);
    }
    if (squares == 0777 && !forced)
        prose_add(out, "\n", SAY_WORDS_ALL_FREE, .board = board, .from = first, .to = first + 8);
    else if (squares != 0)
        prose_add(out, "\n", SAY_WORDS_FREE, .board = board, .list = cells.text->str);
}

char *render_words(const Record *record, const BoardNotes *notes)
{
    const Position *position = &record->position;
    Prose out = prose_new(notes->audience);
    unsigned empty = 0;

    for (int board = 0; board < BOARDS; board++) {
        if ((position->marks[SIDE_X][board] | position->marks[SIDE_O][board]) == 0)
            empty |= 1U << board;
        else
            add_board(&out, position, board);
    }

    g_autofree char *names = name_squares(out.audience, empty);
    if (empty != 0)
        prose_add(&out, "\n", empty == 0777 ? SAY_WORDS_ALL_EMPTY : SAY_WORDS_EMPTY, .list = names);
    for (int board = 0; board < BOARDS; board++)
        add_free_cells(&out, position, board);
    if (notes->is_marked) {
        prose_add(&out, "\n", SAY_WORDS_PLAYED, .cell = notes->played,
                  .square = notes->played % SQUARES, .board = notes->played / SQUARES);
        prose_add(&out, "\n", SAY_WORDS_BETTER, .cell = notes->better,
                  .square = notes->better % SQUARES, .board = notes->better / SQUARES);
    }
    return prose_take(&out);
}
