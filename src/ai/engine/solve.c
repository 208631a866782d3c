#include "ai/engine/solve.h"

enum {
    NEVER = UINT8_MAX,
    /* In the order of moves: one that leaves few replies is quicker to prove. */
    COST_OF_A_REPLY = 16,
};

typedef struct {
    uint32_t check;
    uint8_t wins_within; /* The attacker does; NEVER if that is not known. */
    uint8_t holds_for;   /* The defender does. */
    Move move;
} Entry;

struct Solver {
    Views views[CELLS + 2];
    const Net *net;
    Entry *table;
    int table_bits;
    int attacker;
    Budget *budget;
};

typedef struct {
    Node node;
    int rank;
    Move move;
} Child;

Solver *solver_new(const Net *net, int table_bits)
{
    Solver *solver = aligned_new(alignof(Solver), sizeof *solver);

    *solver = (Solver){.net = net, .table_bits = table_bits};
    solver->table = g_new0(Entry, (gsize)1 << table_bits);
    return solver;
}

void solver_free(Solver *solver)
{
    g_free(solver->table);
    free(solver);
}

static Entry *find(const Solver *solver, const Node *node, Entry *known)
{
    uint64_t hash = node_hash(node) ^ (solver->attacker == SIDE_X ? 0 : node_hash_factors[0]);
    Entry *slot = &solver->table[hash_index(hash, solver->table_bits)];
    uint32_t check = hash_check(hash, solver->table_bits);

    *known = slot->check == check ? *slot : (Entry){check, NEVER, 0, NO_MOVE};
    return slot;
}

/* What can be told without trying a move. The side on turn has no win at once. */
static Verdict at_a_glance(const Solver *solver, const Node *node, int plies, Entry *known)
{
    if (plies < 2 + (node->turn == solver->attacker) ||
        !node_has_hope(&solver->net->patterns, node, solver->attacker))
        return VERDICT_NO;
    find(solver, node, known);
    if (plies >= known->wins_within)
        return VERDICT_YES;
    return plies <= known->holds_for ? VERDICT_NO : VERDICT_UNKNOWN;
}

static Child take_best(Child *children, int *count)
{
    int best = 0;

    for (int i = 1; i < *count; i++)
        best = children[i].rank > children[best].rank ? i : best;

    Child child = children[best];
    children[best] = children[--*count];
    return child;
}

static bool prove(Solver *solver, const Node *node, int plies, int ply)
{
    const Net *net = solver->net;
    bool attacks = node->turn == solver->attacker;
    int left = plies == CELLS ? CELLS : plies - 1;
    Child children[CELLS];
    Move moves[CELLS];
    Entry known;
    Entry *slot = find(solver, node, &known);
    bool settled = false;
    int count = 0;

    for (int i = node_moves(&net->patterns, node, moves); i-- > 0 && !settled;) {
        Child *child = &children[count];
        Entry of_child;
        *child = (Child){.node = *node, .move = moves[i]};
        node_play(&net->patterns, &child->node, child->move);
        solver->budget->nodes++;
        if (node_wins_at_once(&net->patterns, &child->node))
            continue;
        Verdict verdict = at_a_glance(solver, &child->node, left, &of_child);
        settled = verdict == (attacks ? VERDICT_YES : VERDICT_NO);
        count += verdict == VERDICT_UNKNOWN;
    }
    for (int i = 0; i < count && count > 1 && !settled; i++) {
        Child *child = &children[i];
        child->rank = -net->step(net, &solver->views[ply], node, child->move, &child->node,
                                 &solver->views[ply + 1]);
        child->rank -= COST_OF_A_REPLY * node_moves(&net->patterns, &child->node, moves);
        child->rank += child->move == known.move ? 2 * SCORE_ESTIMATE_MAX : 0;
    }
    while (count > 0 && !settled && !budget_is_spent(solver->budget)) {
        Child child = take_best(children, &count);
        net->step(net, &solver->views[ply], node, child.move, &child.node, &solver->views[ply + 1]);
        settled = prove(solver, &child.node, left, ply + 1) == attacks;
        known.move = child.move;
    }

    bool wins = settled == attacks;
    *(wins ? &known.wins_within : &known.holds_for) = (uint8_t)plies;
    if (!solver->budget->spent)
        *slot = known;
    return wins;
}

Verdict solver_wins(Solver *solver, const Position *position, Side side, int plies, Budget *budget)
{
    const Patterns *patterns = &solver->net->patterns;
    Node root = node_from(patterns, position);
    Entry known;

    if (position->outcome != OUTCOME_OPEN)
        return position->outcome == side_wins(side) ? VERDICT_YES : VERDICT_NO;
    if (node_wins_at_once(patterns, &root))
        return root.turn == side && plies >= 1 ? VERDICT_YES : VERDICT_NO;
    solver->attacker = (int)side;
    solver->budget = budget;

    Verdict verdict = at_a_glance(solver, &root, plies, &known);
    if (verdict != VERDICT_UNKNOWN)
        return verdict;
    net_score(solver->net, &root, &solver->views[0]);
    verdict = prove(solver, &root, plies, 0) ? VERDICT_YES : VERDICT_NO;
    return budget->spent ? VERDICT_UNKNOWN : verdict;
}
