#include "ai/review.h"

#include <math.h>

enum {
    NODES_PER_POSITION = 100000,
    NODES_FOR_A_SECOND_LOOK = 10 * NODES_PER_POSITION,
    SECOND_LOOKS_MAX = 6,
};

static int for_side(int score, Side side)
{
    return side == SIDE_X ? score : -score;
}

Review review_begin(const Record *record)
{
    Review review = {.record = *record, .open = record->plies + 1};
    Outcome outcome = record->position.outcome;

    if (outcome != OUTCOME_OPEN)
        review.score[--review.open] =
            (int16_t)(SCORE_WIN * ((outcome == OUTCOME_X) - (outcome == OUTCOME_O)));
    return review;
}

/* What came of the move that was played is known from further on, and so known better. But that it
 * lost is no proof that the others would have. */
static void apply_hindsight(Review *review, int ply)
{
    Side side = side_of_ply(ply);
    Opinion opinion = review->opinions[ply];

    if (ply < review->record.plies) {
        int played = review->record.moves[ply];
        int outcome = for_side(review->score[ply + 1], side);
        if (outcome >= opinion.score)
            opinion = (Opinion){.cell = played, .score = outcome};
        else if (opinion.cell == played && !opinion.solved)
            opinion.score = MAX(outcome, -SCORE_ESTIMATE_MAX);
    }
    review->score[ply] = (int16_t)for_side(opinion.score, side);
    review->best[ply] = (uint8_t)opinion.cell;
}

/* A turning point whose better move has had no second look, or -1. */
static int find_doubtful(const Review *review)
{
    int plies[REVIEW_TURNS_MAX];

    for (int i = review_turning_points(review, plies); i-- > 0;) {
        if (!review->opinions[plies[i]].solved && !review->looked_again[plies[i]])
            return plies[i];
    }
    return -1;
}

bool review_step(Review *review, Mind *mind, const atomic_bool *stop)
{
    bool again = review->open == 0;
    int ply = again ? find_doubtful(review) : --review->open;
    Record before = record_until(&review->record, ply);

    review->opinions[ply] = mind_study(mind, &before.position,
                                       again ? NODES_FOR_A_SECOND_LOOK : NODES_PER_POSITION, stop);
    review->looked_again[ply] = again;
    review->second_looks += again;
    for (; ply >= review->open; ply--)
        apply_hindsight(review, ply);
    return review->open == 0 &&
           (review->second_looks == SECOND_LOOKS_MAX || find_doubtful(review) < 0);
}

int review_chance(const Review *review, int plies, Side side)
{
    int score = review->score[plies];
    int percent = (int)lround(100 * score_chance(score));

    if (ABS(score) < SCORE_PROVEN)
        percent = CLAMP(percent, 1, 99);
    return side == SIDE_X ? percent : 100 - percent;
}

static int slip_at(const Review *review, int ply)
{
    Side side = side_of_ply(ply);

    if (review->best[ply] == review->record.moves[ply])
        return 0;
    return review_chance(review, ply, side) - review_chance(review, ply + 1, side);
}

int review_turning_points(const Review *review, int plies[REVIEW_TURNS_MAX])
{
    int count = 0;

    for (int ply = 0; ply < review->record.plies; ply++) {
        int slip = slip_at(review, ply);
        int worse = 0;
        for (int other = 0; other < review->record.plies; other++)
            worse += slip_at(review, other) + (other > ply) > slip;
        if (slip >= (worse == 0 ? REVIEW_WORST_SLIP_MIN : REVIEW_SLIP_MIN) &&
            worse < REVIEW_TURNS_MAX)
            plies[count++] = ply;
    }
    return count;
}

/* Once it has come to its longer second looks at the turning points, it gives way after each. */
bool review_a_while(Review *review, Mind *mind, const atomic_bool *stop)
{
    enum {
        POSITIONS_AT_A_TIME = 6
    };

    for (int i = 0; i < POSITIONS_AT_A_TIME; i++) {
        if (review_step(review, mind, stop))
            return true;
        if (review->open == 0)
            break;
    }
    return false;
}
