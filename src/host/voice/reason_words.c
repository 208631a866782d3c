#include "host/voice/reason_words.h"

#include "ai/reasons.h"

/* Returns whether the reason's sentence names the better move. */
static gboolean add_reason(Prose *prose, Reason reason, Side opponent, int better)
{
    static const Sentence sentences[] = {
        [REASON_MISSED_WIN] = SAY_MISSED_WIN,
        [REASON_ALLOWED_WIN] = SAY_ALLOWED_WIN,
        [REASON_MISSED_BOARD] = SAY_MISSED_BOARD,
        [REASON_FREED_TO_TAKE] = SAY_FREED_TO_TAKE,
        [REASON_SENT_TO_TAKE] = SAY_SENT_TO_TAKE,
        [REASON_GAVE_FREE_MOVE] = SAY_GAVE_FREE_MOVE,
        [REASON_MISSED_BLOCK] = SAY_MISSED_BLOCK,
        [REASON_TRAPPED] = SAY_TRAPPED,
        [REASON_SENT_TO_BLOCK] = SAY_SENT_TO_BLOCK,
        [REASON_MISSED_THREAT] = SAY_MISSED_THREAT,
        [REASON_SENT_TO_THREATEN] = SAY_SENT_TO_THREATEN,
        [REASON_NONE] = SAY_NOTHING,
    };

    prose_add(prose, " ", sentences[reason.kind], .side = opponent, .board = reason.board,
              .cell = reason.cell, .other_cell = better);
    return reason.kind == REASON_MISSED_WIN || reason.kind == REASON_MISSED_BOARD ||
           reason.kind == REASON_MISSED_BLOCK || reason.kind == REASON_MISSED_THREAT;
}

gboolean explain_worse_move(Prose *prose, const Position *position, int worse, int better)
{
    Reason reason = reasons_compare(position, worse, better);

    add_reason(prose, reason, side_other(position->turn), better);
    return reason.kind != REASON_NONE;
}

gboolean explain_mistake(Prose *prose, const Review *review, int ply)
{
    Side side = side_of_ply(ply);
    Record before = record_until(&review->record, ply);
    int better = review->best[ply];
    Reason reason = reasons_compare(&before.position, review->record.moves[ply], better);
    gboolean had_won = review_chance(review, ply, side) == 100;
    gboolean has_lost = review_chance(review, ply + 1, side) == 0;

    /* Beside a proof, a slight reason would only mislead. */
    if ((had_won || has_lost) && reason.kind > REASON_TRAPPED)
        reason.kind = REASON_NONE;

    gboolean is_named = add_reason(prose, reason, side_other(side), better);
    if (has_lost && reason.kind != REASON_ALLOWED_WIN)
        prose_add(prose, " ", SAY_ALLOWED_FORCED_WIN, .side = side_other(side));
    if (had_won && reason.kind != REASON_MISSED_WIN)
        prose_add(prose, " ", SAY_WOULD_HAVE_WON, .cell = better);
    else if (!is_named)
        prose_add(prose, " ", SAY_WAS_BETTER, .cell = better);
    return reason.kind != REASON_NONE || had_won || has_lost;
}

static Sentence outlook(Opinion opinion)
{
    static const Sentence estimates[] = {SAY_FAR_BEHIND, SAY_BEHIND, SAY_EVEN, SAY_AHEAD,
                                         SAY_FAR_AHEAD};

    if (opinion.solved && opinion.score == 0)
        return SAY_SURE_DRAW;
    if (opinion.solved)
        return opinion.score > 0 ? SAY_SURE_WIN : SAY_SURE_LOSS;

    gsize band = (gsize)(score_chance(opinion.score) * G_N_ELEMENTS(estimates));
    return estimates[MIN(band, G_N_ELEMENTS(estimates) - 1)];
}

/* By what a move does to its own board, and by what follows from it. */
static Sentence point_of(const Position *before, const Position *after, int cell)
{
    static const struct {
        Sentence draws, frees, sends;
    } plain = {SAY_HINT_DRAWS, SAY_HINT_FREES, SAY_HINT_SENDS},
      taking = {SAY_HINT_TAKES_AND_DRAWS, SAY_HINT_TAKES_AND_FREES, SAY_HINT_TAKES_AND_SENDS},
      blocking = {SAY_HINT_BLOCKS_AND_DRAWS, SAY_HINT_BLOCKS_AND_FREES, SAY_HINT_BLOCKS_AND_SENDS};
    gboolean takes = reasons_takes(before, cell);
    gboolean blocks = reasons_blocks(before, cell);

    if (after->outcome == side_wins(before->turn))
        return SAY_HINT_TAKES_AND_WINS;
    if (after->outcome == OUTCOME_DRAW)
        return (takes ? taking : blocks ? blocking : plain).draws;
    if (after->forced == ANY_BOARD)
        return (takes ? taking : blocks ? blocking : plain).frees;
    return (takes ? taking : blocks ? blocking : plain).sends;
}

static void add_pitfall(Prose *prose, const Position *position, int better)
{
    static const Sentence sentences[] = {[REASON_ALLOWED_WIN] = SAY_WOULD_ALLOW_WIN,
                                         [REASON_FREED_TO_TAKE] = SAY_WOULD_FREE_TO_TAKE,
                                         [REASON_SENT_TO_TAKE] = SAY_WOULD_SEND_TO_TAKE,
                                         [REASON_GAVE_FREE_MOVE] = SAY_WOULD_GIVE_FREE_MOVE};
    Reason reason = {0};
    int pitfall = reasons_find_pitfall(position, better, &reason);

    if (pitfall != NO_CELL)
        prose_add(prose, " ", sentences[reason.kind], .cell = pitfall,
                  .side = side_other(position->turn), .board = reason.board);
}

void explain_hint(Prose *prose, int64_t game, const Position *position, Opinion opinion)
{
    Position after = *position;
    int cell = opinion.cell;

    position_play(&after, cell);
    prose_add(prose, " ", point_of(position, &after, cell), .game = game, .cell = cell,
              .side = side_other(position->turn), .board = cell / SQUARES,
              .other_board = after.forced);
    if (after.outcome != OUTCOME_OPEN)
        return;
    if (reasons_threatens(position, cell))
        prose_add(prose, " ", SAY_HINT_THREATENS, .board = cell / SQUARES);
    add_pitfall(prose, position, cell);
    prose_add(prose, " ", outlook(opinion));
}
