/* Exact answers: a search that estimates nothing and leaves out no move. */
#pragma once

#include "ai/engine/budget.h"
#include "ai/engine/net.h"

typedef enum {
    VERDICT_NO,
    VERDICT_YES,
    VERDICT_UNKNOWN, /* The budget ran out. */
} Verdict;

typedef struct Solver Solver;

/* The table takes 8 << table_bits bytes. The net, which only orders moves, must outlive it. */
Solver *solver_new(const Net *net, int table_bits);
void solver_free(Solver *solver);

/* Whether the side can force a win within so many plies; CELLS is no limit. */
Verdict solver_wins(Solver *solver, const Position *position, Side side, int plies, Budget *budget);
