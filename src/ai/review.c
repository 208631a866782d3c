#include "ai/review.h"

#include <math.h>

enum {
    NODES_PER_POSITION = 100000,
    SECOND_LOOK_FACTOR = 10,
    SECOND_LOOKS_MAX = 8,
};

static int for_side(int score, Side side)
{
    return side == SIDE_X ? score : -score;
}

Review review_begin(const Record *record)
{
    Review review = {.record = *record, .nodes = NODES_PER_POSITION, .open = record->plies + 1};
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

    review->opinions[ply] = mind_study(
        mind, &before.position, (int64_t)review->nodes * (again ? SECOND_LOOK_FACTOR : 1), stop);
    review->looked_again[ply] = again;
    review->second_looks += again;
    for (; ply >= review->open; ply--)
        apply_hindsight(review, ply);
    return review->open == 0 &&
           (review->second_looks == SECOND_LOOKS_MAX || find_doubtful(review) < 0);
}

int review_percent(int score, Side side)
{
    int percent = (int)lround(100 * score_chance(score));

    if (ABS(score) < SCORE_PROVEN)
        percent = CLAMP(percent, 1, 99);
    return side == SIDE_X ? percent : 100 - percent;
}

int review_chance(const Review *review, int plies, Side side)
{
    return review_percent(review->score[plies], side);
}

int review_slip(const Review *review, int ply)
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
        int slip = review_slip(review, ply);
        int worse = 0;
        for (int other = ply % 2; other < review->record.plies; other += 2)
            worse += review_slip(review, other) + (other > ply) > slip;
        if (slip >= (worse == 0 ? REVIEW_WORST_SLIP_MIN : REVIEW_SLIP_MIN) &&
            worse < REVIEW_TURNS_OF_A_SIDE)
            plies[count++] = ply;
    }
    return count;
}

/* Of two that cost the same, the later is the worse. `sides` has a bit for each that counts. */
static int find_worst(const Review *review, unsigned sides)
{
    int plies[REVIEW_TURNS_MAX];
    int count = review_turning_points(review, plies);
    int worst = -1;

    for (int i = 0; i < count; i++) {
        if ((sides & 1U << side_of_ply(plies[i])) &&
            (worst < 0 || review_slip(review, plies[i]) >= review_slip(review, worst)))
            worst = plies[i];
    }
    return worst;
}

int review_worst(const Review *review, Side side)
{
    return find_worst(review, 1U << side);
}

int review_worst_of_all(const Review *review)
{
    return find_worst(review, 1U << SIDE_X | 1U << SIDE_O);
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
