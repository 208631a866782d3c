#include "ai/engine/search.h"

enum {
    INFINITE = SCORE_WIN + 1,
    HISTORY_MAX = 8192,
    HISTORY_BONUS = 16,
    HISTORY_PER_POINT = 128,
    /* A move is left out if its guess is this far below alpha for each ply that is left. */
    FUTILE_PER_PLY = 80,
    FIRST_WINDOW = 24,
    FIRST_WINDOW_DEPTH = 4,
    DEPTH_WORTH_KEEPING = 2,
};

/* Reductions, in fractions of a ply. */
enum {
    PLY = 256,
    PER_POINT_BELOW_ALPHA = 4,
    PER_POINT_BELOW_BEST = 3,
    FOR_LATENESS = 128,
    /* Where every move looks far below alpha, that tells none from another. */
    SHORTFALL_BEYOND_BEST_MAX = 300,
};

typedef enum {
    BOUND_LOWER = 1,
    BOUND_UPPER = 2,
    BOUND_EXACT = BOUND_LOWER | BOUND_UPPER,
} Bound;

typedef struct {
    uint32_t check;
    int16_t score;
    Move move;
    unsigned depth : 6;
    unsigned bound : 2;
} Entry;
_Static_assert(sizeof(Entry) == 8, "search.h states the size");

struct Search {
    Views views[CELLS + 2]; /* By ply. */
    const Net *net;
    Entry *table;
    int table_bits;
    int16_t history[2][MOVES];
    Budget *budget;
    Opinion best;
};

typedef struct {
    int rank;
    int16_t guess; /* The net's score after the move, for its maker. */
    Move move;
} Candidate;

/* One node while it is searched. */
typedef struct {
    const Node *node;
    int ply, depth, alpha, beta;
    bool principal;
    int best, best_guess;
    Move best_move;
    int count;
    int guessed_from; /* The candidates from here on are ranked by their guesses. */
    Candidate candidates[CELLS];
} Frame;

Search *search_new(const Net *net, int table_bits)
{
    Search *search = aligned_new(alignof(Search), sizeof *search);

    *search = (Search){.net = net, .table_bits = table_bits};
    search->table = g_new0(Entry, (gsize)1 << table_bits);
    return search;
}

void search_free(Search *search)
{
    g_free(search->table);
    free(search);
}

void search_forget(Search *search)
{
    memset(search->table, 0, sizeof(Entry) << search->table_bits);
    memset(search->history, 0, sizeof search->history);
}

static int loss_after(int plies)
{
    return plies - SCORE_WIN;
}

/* The table counts a proof's plies from its own node, the search from the root. */
static int shift_proof(int score, int plies)
{
    if (score >= SCORE_PROVEN)
        return score + plies;
    return score <= -SCORE_PROVEN ? score - plies : score;
}

static Entry *slot_for(const Search *search, const Node *node)
{
    return &search->table[hash_index(node_hash(node), search->table_bits)];
}

static uint32_t check_for(const Search *search, const Node *node)
{
    return hash_check(node_hash(node), search->table_bits);
}

/* Whether the table's score, which it puts in `best`, settles the node. If not, it may give a move.
 */
static bool recall(const Search *search, Frame *frame)
{
    const Entry *entry = slot_for(search, frame->node);

    if (entry->check != check_for(search, frame->node))
        return false;

    int score = shift_proof(entry->score, -frame->ply);
    bool high = score >= frame->beta;
    frame->best_move = entry->move;
    if (frame->principal || !(entry->bound & (high ? BOUND_LOWER : BOUND_UPPER)) ||
        (entry->depth < frame->depth && (high ? score : -score) < SCORE_PROVEN))
        return false;
    frame->best = score;
    return true;
}

static void remember(Search *search, const Frame *frame, int alpha)
{
    Entry *entry = slot_for(search, frame->node);
    uint32_t check = check_for(search, frame->node);
    Bound bound = frame->best > alpha ? BOUND_EXACT : BOUND_UPPER;

    if (entry->check == check && entry->depth > frame->depth + DEPTH_WORTH_KEEPING &&
        ABS(frame->best) < SCORE_PROVEN)
        return;
    *entry = (Entry){
        .check = check,
        .score = (int16_t)shift_proof(frame->best, frame->ply),
        .move = frame->best_move,
        .depth = (unsigned)frame->depth & SEARCH_DEPTH_MAX,
        .bound = (frame->best >= frame->beta ? BOUND_LOWER : bound) & 3,
    };
}

/* Plays the move into `child` and the next ply's views, and guesses its worth to its maker. */
static inline int try_move(Search *search, const Frame *frame, Move move, Node *child)
{
    const Net *net = search->net;
    const Patterns *patterns = &net->patterns;
    Views *views = &search->views[frame->ply];

    *child = *frame->node;
    node_play(patterns, child, move);
    search->budget->nodes++;
    if (node_wins_at_once(patterns, child))
        return loss_after(frame->ply + 2);

    int most = node_has_hope(patterns, child, !child->turn) ? INFINITE : 0;
    int least = node_has_hope(patterns, child, child->turn) ? -INFINITE : 0;
    if (most == least)
        return 0;
    if (frame->depth > 1)
        __builtin_prefetch(slot_for(search, child));
    int score = -net->step(net, views, frame->node, move, child, views + 1);
    return CLAMP(score, least, most);
}

/* The table's move is tried before the others are guessed at, since it often spares that. */
static void list_candidates(const Search *search, Frame *frame)
{
    const int16_t *history = search->history[frame->node->turn];
    Move moves[CELLS];
    int hinted = 0;

    frame->count = node_moves(&search->net->patterns, frame->node, moves);
    for (int i = 0; i < frame->count; i++) {
        bool is_hint = moves[i] == frame->best_move;
        frame->candidates[i] = (Candidate){is_hint ? INT_MAX : history[moves[i]], 0, moves[i]};
        hinted += is_hint;
    }
    frame->guessed_from = frame->depth > 1 && frame->count > hinted + 1 ? hinted : frame->count;
}

static Candidate next_candidate(Search *search, Frame *frame, int index)
{
    Candidate *candidates = frame->candidates;
    int best = index;

    for (int i = index; index == frame->guessed_from && i < frame->count; i++) {
        Node child;
        candidates[i].guess = (int16_t)try_move(search, frame, candidates[i].move, &child);
        candidates[i].rank = candidates[i].guess + candidates[i].rank / HISTORY_PER_POINT;
    }
    for (int i = index + 1; i < frame->count; i++)
        best = candidates[i].rank > candidates[best].rank ? i : best;

    Candidate next = candidates[best];
    candidates[best] = candidates[index];
    candidates[index] = next;
    return next;
}

static int log_2(int value)
{
    return 31 - __builtin_clz((unsigned)value);
}

/* How deep to look at a move first: the less, the later it comes and the worse it looks. */
static int first_depth(const Frame *frame, int index, int guess)
{
    int shortfall = MIN(frame->alpha, frame->best_guess + SHORTFALL_BEYOND_BEST_MAX) - guess;

    if (ABS(frame->alpha) >= SCORE_PROVEN)
        return frame->depth - 1;
    if (!frame->principal && guess + FUTILE_PER_PLY * (frame->depth - 1) <= frame->alpha)
        return 0;
    if (index == 0 || frame->best <= -SCORE_PROVEN)
        return frame->depth - 1;

    int reduction = MAX(shortfall, 0) * PER_POINT_BELOW_ALPHA +
                    (frame->best_guess - guess) * PER_POINT_BELOW_BEST +
                    log_2(index + 1) * log_2(frame->depth) * FOR_LATENESS;
    return frame->depth - 1 - reduction / PLY;
}

static int visit(Search *search, const Node *node, int ply, int depth, int alpha, int beta);

static int weigh(Search *search, Frame *frame, int index, Candidate candidate)
{
    bool guessed = index >= frame->guessed_from;
    int alpha = frame->alpha;
    int full = frame->depth - 1;
    int ply = frame->ply + 1;
    Node child;
    int guess = guessed ? candidate.guess : try_move(search, frame, candidate.move, &child);

    frame->best_guess = MAX(frame->best_guess, guess);
    if (full == 0 || guess <= -SCORE_PROVEN)
        return guess;

    int depth = first_depth(frame, index, guess);
    if (depth <= 0 && guess <= alpha)
        return guess;
    if (guessed)
        try_move(search, frame, candidate.move, &child);

    int score = alpha + 1;
    if (MAX(depth, 1) < full)
        score = -visit(search, &child, ply, MAX(depth, 1), -alpha - 1, -alpha);
    if (score > alpha && (index > 0 || !frame->principal))
        score = -visit(search, &child, ply, full, -alpha - 1, -alpha);
    if (score > alpha && frame->principal && (index == 0 || score < frame->beta))
        score = -visit(search, &child, ply, full, -frame->beta, -alpha);
    return score;
}

static void reward(Search *search, const Frame *frame, int index)
{
    int bonus = MIN(frame->depth * frame->depth * HISTORY_BONUS, HISTORY_MAX / 8);

    for (int i = 0; i <= index; i++) {
        int16_t *history = &search->history[frame->node->turn][frame->candidates[i].move];
        *history =
            (int16_t)(*history + (i == index ? bonus : -bonus) - *history * bonus / HISTORY_MAX);
    }
}

static bool is_stopped(const Search *search)
{
    return search->budget->spent && search->best.depth > 0;
}

static void weigh_all(Search *search, Frame *frame)
{
    for (int i = 0; i < frame->count; i++) {
        Candidate candidate = next_candidate(search, frame, i);
        int score = weigh(search, frame, i, candidate);

        if (is_stopped(search))
            return;
        frame->best = MAX(frame->best, score);
        if (score <= frame->alpha)
            continue;
        frame->best_move = candidate.move;
        frame->alpha = score;
        if (frame->ply == 0)
            search->best = (Opinion){move_cell(candidate.move), score, search->best.depth, false};
        if (score >= frame->beta) {
            reward(search, frame, i);
            return;
        }
    }
}

/* The side on turn has no win at once: its opponent's move would not have been searched. */
static int visit(Search *search, const Node *node, int ply, int depth, int alpha, int beta)
{
    const Patterns *patterns = &search->net->patterns;
    int most = node_has_hope(patterns, node, node->turn) ? -loss_after(ply + 3) : 0;
    int least = node_has_hope(patterns, node, !node->turn) ? loss_after(ply + 2) : 0;
    Frame frame;

    if (most <= alpha || most == least)
        return most;
    if (least >= beta)
        return least;
    if (budget_is_spent(search->budget) && is_stopped(search))
        return 0;

    /* Set one by one, as an initialiser would clear all the candidates. */
    frame.node = node;
    frame.ply = ply;
    frame.depth = depth;
    frame.alpha = alpha;
    frame.beta = beta;
    frame.principal = beta - alpha > 1;
    frame.best = loss_after(ply + 2);
    frame.best_guess = -INFINITE;
    frame.best_move = NO_MOVE;
    if (recall(search, &frame))
        return frame.best;
    list_candidates(search, &frame);
    weigh_all(search, &frame);
    if (!is_stopped(search))
        remember(search, &frame, alpha);
    return frame.best;
}

/* Tries a narrow window about the last score first. */
static int visit_root(Search *search, const Node *root, int depth)
{
    int score = search->best.score;
    int width =
        depth >= FIRST_WINDOW_DEPTH && ABS(score) < SCORE_PROVEN ? FIRST_WINDOW : 2 * INFINITE;

    for (;; width *= 2) {
        int alpha = MAX(score - width, -INFINITE);
        int beta = MIN(score + width, INFINITE);
        score = visit(search, root, 0, depth, alpha, beta);
        if (is_stopped(search) || (score > alpha && score < beta))
            return score;
    }
}

Opinion search_run(Search *search, const Position *position, int depth_max, Budget *budget)
{
    Node root = node_from(&search->net->patterns, position);
    uint8_t cells[CELLS];

    for (int i = position_legal_cells(position, cells); i-- > 0;) {
        Position next = *position;
        position_play(&next, cells[i]);
        if (next.outcome == side_wins(position->turn))
            return (Opinion){.cell = cells[i], .score = SCORE_WIN - 1, .depth = 1, .solved = true};
    }
    search->budget = budget;
    search->best = (Opinion){.cell = cells[0]};
    net_score(search->net, &root, &search->views[0]);
    for (int depth = 1; depth <= depth_max; depth++) {
        int score = visit_root(search, &root, depth);
        if (is_stopped(search))
            break;
        search->best.score = score;
        search->best.depth = depth;
        if (SCORE_WIN - ABS(score) <= depth)
            break;
    }
    search->best.solved = ABS(search->best.score) >= SCORE_PROVEN;
    return search->best;
}
