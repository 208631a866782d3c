#include "ai/mind.h"

#include "ai/engine/search.h"
#include "ai/engine/solve.h"

enum {
    LASTING_BITS = 20,
    SOLVER_BITS = 19,
    SCRATCH_BITS = 15,
    /* In an ending the search has a glance, the solver a try, and then the search the rest. Each
     * stops when this much of the time has gone. */
    GLANCE_PERCENT = 15,
    PROOF_PERCENT = 55,
    SOLVER_REACH = 16,
    NODES_FOR_A_GLANCE = 50000,
    NODES_FOR_A_MILLISECOND = 1500, /* Of a study, with the solver's share left out. */
    /* Kept back from the time given, for the clock is read only now and then. */
    SLACK_MICROSECONDS = 200,
};

struct Mind {
    const Net *net;
    Search *lasting;
    Search *scratch;
    Solver *solver;
    int64_t nodes;
};

Mind *mind_new(const Net *net)
{
    Mind *mind = g_new0(Mind, 1);

    mind->net = net;
    return mind;
}

void mind_free(Mind *mind)
{
    g_clear_pointer(&mind->lasting, search_free);
    g_clear_pointer(&mind->scratch, search_free);
    g_clear_pointer(&mind->solver, solver_free);
    g_free(mind);
}

static Verdict wins_after(Mind *mind, Position position, int cell, Side side, Budget *budget)
{
    position_play(&position, cell);
    return solver_wins(mind->solver, &position, side, CELLS, budget);
}

/* The first cell, starting with `favourite`, after which it is as wanted whether the side wins. */
static int find_cell(Mind *mind, const Position *position, int favourite, Side side, Verdict wanted,
                     Budget *budget)
{
    uint8_t cells[CELLS];
    int count = position_legal_cells(position, cells);

    if (wins_after(mind, *position, favourite, side, budget) == wanted)
        return favourite;
    for (int i = 0; i < count && !budget->spent; i++) {
        if (wins_after(mind, *position, cells[i], side, budget) == wanted)
            return cells[i];
    }
    return NO_CELL;
}

/* Of moves with the same result the search's is kept, as the harder to answer. */
static void solve(Mind *mind, const Position *position, Opinion *opinion, Budget *budget)
{
    if (opinion->solved)
        return;
    if (mind->solver == NULL)
        mind->solver = solver_new(mind->net, SOLVER_BITS);

    Side side = position->turn;
    int cell = find_cell(mind, position, opinion->cell, side, VERDICT_YES, budget);
    int score = SCORE_PROVEN;

    if (cell == NO_CELL) {
        cell = find_cell(mind, position, opinion->cell, side_other(side), VERDICT_NO, budget);
        score = cell != NO_CELL ? 0 : -SCORE_PROVEN;
    }
    if (budget->spent)
        return;
    opinion->cell = cell != NO_CELL ? cell : opinion->cell;
    opinion->score = score;
    opinion->solved = true;
}

/* Each doubling of the time brings about two more free squares within the solver's reach. */
static bool is_ending(const Mind *mind, const Position *position, int64_t milliseconds)
{
    Node node = node_from(&mind->net->patterns, position);

    return node_free_squares(&mind->net->patterns, &node) <=
           SOLVER_REACH + 2 * (int)g_bit_storage((gulong)milliseconds);
}

Opinion mind_think(Mind *mind, const Position *position, int milliseconds, const atomic_bool *stop)
{
    int64_t start = g_get_monotonic_time();
    int64_t span = milliseconds * G_TIME_SPAN_MILLISECOND - SLACK_MICROSECONDS;
    uint8_t cells[CELLS];

    if (mind->lasting == NULL)
        mind->lasting = search_new(mind->net, LASTING_BITS);
    if (position_legal_cells(position, cells) == 1)
        span = 0;

    mind->nodes = 0;
    if (is_ending(mind, position, milliseconds)) {
        Budget glance = {.nodes_max = NODES_FOR_A_GLANCE,
                         .deadline = start + span * GLANCE_PERCENT / 100,
                         .stop = stop};
        Budget proof = {.deadline = start + span * PROOF_PERCENT / 100, .stop = stop};
        Opinion opinion = search_run(mind->lasting, position, SEARCH_DEPTH_MAX, &glance);

        solve(mind, position, &opinion, &proof);
        mind->nodes = glance.nodes + proof.nodes;
        if (opinion.solved)
            return opinion;
    }

    Budget rest = {.deadline = start + span, .stop = stop};
    Opinion opinion = search_run(mind->lasting, position, SEARCH_DEPTH_MAX, &rest);
    mind->nodes += rest.nodes;
    return opinion;
}

Opinion mind_ponder(Mind *mind, const Position *position, int depth_max, int64_t nodes_max,
                    const atomic_bool *stop)
{
    Budget budget = {.nodes_max = nodes_max, .stop = stop};

    if (mind->scratch == NULL)
        mind->scratch = search_new(mind->net, SCRATCH_BITS);
    search_forget(mind->scratch);
    return search_run(mind->scratch, position, depth_max, &budget);
}

Opinion mind_study(Mind *mind, const Position *position, int64_t nodes_max, const atomic_bool *stop)
{
    Opinion opinion = mind_ponder(mind, position, SEARCH_DEPTH_MAX, nodes_max, stop);

    if (is_ending(mind, position, nodes_max / NODES_FOR_A_MILLISECOND)) {
        g_clear_pointer(&mind->solver, solver_free);
        solve(mind, position, &opinion, &(Budget){.nodes_max = 2 * nodes_max, .stop = stop});
    }
    return opinion;
}

int64_t mind_nodes(const Mind *mind)
{
    return mind->nodes;
}
