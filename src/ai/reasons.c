#include "ai/reasons.h"

static Position after(const Position *position, int cell)
{
    Position next = *position;

    position_play(&next, cell);
    return next;
}

static bool completes_row(const Position *position, Side side, int cell)
{
    return squares_hold_line(position->marks[side][cell / SQUARES] | 1U << cell % SQUARES);
}

/* Whether the side could take the board with one move there. */
static bool has_threat(const Position *position, Side side, int board)
{
    for (int cell = SQUARES * board; cell < SQUARES * (board + 1); cell++) {
        if (position_mark(position, cell) == '.' && completes_row(position, side, cell))
            return position_board_outcome(position, board) == OUTCOME_OPEN;
    }
    return false;
}

bool reasons_takes(const Position *position, int cell)
{
    return completes_row(position, position->turn, cell);
}

bool reasons_blocks(const Position *position, int cell)
{
    return completes_row(position, side_other(position->turn), cell);
}

bool reasons_threatens(const Position *position, int cell)
{
    Position next = after(position, cell);

    return !has_threat(position, position->turn, cell / SQUARES) &&
           has_threat(&next, position->turn, cell / SQUARES);
}

static bool wins(const Position *position, int cell)
{
    return after(position, cell).outcome == side_wins(position->turn);
}

typedef bool MoveTest(const Position *position, int cell);

/* The first legal cell that passes the test, or NO_CELL. */
static int find(const Position *position, MoveTest *test)
{
    uint8_t cells[CELLS];
    int count = position_legal_cells(position, cells);

    for (int i = 0; i < count; i++) {
        if (test(position, cells[i]))
            return cells[i];
    }
    return NO_CELL;
}

static bool is_free_move(const Position *position)
{
    return position->outcome == OUTCOME_OPEN && position->forced == ANY_BOARD;
}

static bool gives_nothing(const Position *position, int cell)
{
    Position next = after(position, cell);

    return !is_free_move(&next) && find(&next, reasons_takes) == NO_CELL;
}

static bool traps(const Position *position, int cell)
{
    Position next = after(position, cell);

    return next.outcome == OUTCOME_OPEN && find(&next, gives_nothing) == NO_CELL &&
           find(&next, reasons_takes) == NO_CELL;
}

/* The two moves, and the positions that they lead to. */
typedef struct {
    const Position *position;
    int worse, better;
    Position after_worse, after_better;
} Choice;

/* The opponent's reply that passes the test, if the better move allows none. */
static int only_after_worse(const Choice *choice, MoveTest *test)
{
    return find(&choice->after_better, test) == NO_CELL ? find(&choice->after_worse, test)
                                                        : NO_CELL;
}

static bool only_better(const Choice *choice, MoveTest *test)
{
    return test(choice->position, choice->better) && !test(choice->position, choice->worse);
}

static int cell_if(bool condition, int cell)
{
    return condition ? cell : NO_CELL;
}

/* The cell that shows a reason to hold, or NO_CELL. */
static int witness(const Choice *choice, ReasonKind kind)
{
    bool is_free = is_free_move(&choice->after_worse);

    switch (kind) {
    case REASON_MISSED_WIN:
        return cell_if(only_better(choice, wins), choice->better);
    case REASON_ALLOWED_WIN:
        return only_after_worse(choice, wins);
    case REASON_MISSED_BOARD:
        return cell_if(only_better(choice, reasons_takes), choice->better);
    case REASON_FREED_TO_TAKE:
        return cell_if(is_free && !is_free_move(&choice->after_better),
                       find(&choice->after_worse, reasons_takes));
    case REASON_SENT_TO_TAKE:
        return cell_if(!is_free, only_after_worse(choice, reasons_takes));
    case REASON_GAVE_FREE_MOVE:
        return cell_if(is_free && !is_free_move(&choice->after_better), choice->worse);
    case REASON_MISSED_BLOCK:
        return cell_if(only_better(choice, reasons_blocks) &&
                           has_threat(&choice->after_worse, choice->after_worse.turn,
                                      choice->better / SQUARES),
                       choice->better);
    case REASON_TRAPPED:
        return only_after_worse(choice, traps);
    case REASON_SENT_TO_BLOCK:
        return cell_if(!is_free, only_after_worse(choice, reasons_blocks));
    case REASON_MISSED_THREAT:
        return cell_if(only_better(choice, reasons_threatens) &&
                           !reasons_takes(choice->position, choice->worse),
                       choice->better);
    case REASON_SENT_TO_THREATEN:
        return cell_if(!is_free, only_after_worse(choice, reasons_threatens));
    case REASON_NONE:
        break;
    }
    return NO_CELL;
}

static Choice choice_between(const Position *position, int worse, int better)
{
    return (Choice){position, worse, better, after(position, worse), after(position, better)};
}

Reason reasons_compare(const Position *position, int worse, int better)
{
    Choice choice = choice_between(position, worse, better);

    for (ReasonKind kind = 0; kind < REASON_NONE; kind++) {
        int cell = witness(&choice, kind);
        if (cell != NO_CELL)
            return (Reason){kind, cell / SQUARES, cell};
    }
    return (Reason){.kind = REASON_NONE};
}

int reasons_find_pitfall(const Position *position, int better, Reason *reason)
{
    static const ReasonKind kinds[] = {REASON_ALLOWED_WIN, REASON_FREED_TO_TAKE,
                                       REASON_SENT_TO_TAKE, REASON_GAVE_FREE_MOVE};
    uint8_t cells[CELLS];
    int count = position_legal_cells(position, cells);

    for (unsigned k = 0; k < sizeof kinds / sizeof *kinds; k++) {
        for (int i = 0; i < count; i++) {
            Choice choice = choice_between(position, cells[i], better);
            int cell = witness(&choice, kinds[k]);
            if (cell != NO_CELL) {
                *reason = (Reason){kinds[k], cell / SQUARES, cell};
                return cells[i];
            }
        }
    }
    return NO_CELL;
}

int reasons_first_sight(const Position *position, int cell)
{
    Position next = after(position, cell);

    if (next.outcome == side_wins(position->turn))
        return 100;
    return 8 * reasons_takes(position, cell) + 2 * reasons_blocks(position, cell) +
           2 * reasons_threatens(position, cell) - 3 * is_free_move(&next) -
           6 * (find(&next, reasons_takes) != NO_CELL) - 50 * (find(&next, wins) != NO_CELL);
}
