#include "model/round_robin.h"

#include <stdlib.h>

/* With an odd number of entrants, whoever would meet the one that is missing has a bye. */
static void add_pairing(RoundRobin *event, int round, int x, int o, gboolean swapped)
{
    if (x < event->size && o < event->size)
        event->pairings[event->count++] =
            (Pairing){.round = round, .entrants = {swapped ? o : x, swapped ? x : o}};
}

/* `row` is the round's place in the Berger table, counted from 0. */
static void add_round(RoundRobin *event, int round, int row, gboolean swapped)
{
    int seats = event->size + event->size % 2;
    int last = seats - 1;
    int pivot = row * seats / 2 % last;

    add_pairing(event, round, pivot, last, swapped != (row % 2 != 0));
    for (int i = 1; i < seats / 2; i++)
        add_pairing(event, round, (pivot + i) % last, (pivot - i + last) % last, swapped);
}

void round_robin_draw(RoundRobin *event, gboolean twice)
{
    int rows = event->size + event->size % 2 - 1;

    event->count = 0;
    /* Before a second cycle the last two rounds change places, or someone would have the same side
     * three times running. */
    for (int row = 0; row < rows; row++)
        add_round(event, row + 1, twice && row >= rows - 2 ? 2 * rows - 3 - row : row, FALSE);
    for (int row = 0; row < rows && twice; row++)
        add_round(event, rows + row + 1, row, TRUE);
}

int round_robin_bye(const RoundRobin *event, int round)
{
    unsigned paired = 0;

    for (int i = 0; i < event->count; i++) {
        const Pairing *pairing = &event->pairings[i];
        if (pairing->round == round)
            paired |= 1U << pairing->entrants[SIDE_X] | 1U << pairing->entrants[SIDE_O];
    }

    int first_free = g_bit_nth_lsf(~(gulong)paired, -1);
    return first_free < event->size ? first_free : -1;
}

int half_points_for(Outcome result, Side side)
{
    return result == side_wins(side) ? 2 : result == OUTCOME_DRAW;
}

static gboolean is_in_table(const RoundRobin *event, int entrant)
{
    int scheduled = 0;
    int played = 0;

    for (int i = 0; i < event->count; i++) {
        const Pairing *pairing = &event->pairings[i];
        if (pairing->entrants[SIDE_X] == entrant || pairing->entrants[SIDE_O] == entrant) {
            scheduled++;
            played += pairing->state == PAIRING_PLAYED;
        }
    }
    return !event->has_left[entrant] || 2 * played >= scheduled;
}

/* A score, with what else decides its place. */
typedef struct {
    Score score;
    gboolean counts;
    int taken_from[ENTRANTS_MAX]; /* The half points won against each other entrant. */
    int among_tied;
} Line;

static void add_results(const RoundRobin *event, Line *lines)
{
    for (int i = 0; i < event->count; i++) {
        const Pairing *pairing = &event->pairings[i];
        for (Side side = SIDE_X; side <= SIDE_O; side++) {
            Line *line = &lines[pairing->entrants[side]];
            int opponent = pairing->entrants[side_other(side)];
            int gain = half_points_for(pairing->result, side);
            if (!lines[opponent].counts)
                continue;
            line->taken_from[opponent] += gain;
            line->score.half_points += gain;
            line->score.played += pairing->state == PAIRING_PLAYED || gain > 0;
        }
    }
}

static int compare_scores(const Score *one, const Score *other)
{
    return one->half_points != other->half_points ? other->half_points - one->half_points
                                                  : other->tiebreak - one->tiebreak;
}

static void add_tiebreaks(Line *lines, int size)
{
    for (Line *line = lines; line < lines + size; line++) {
        for (int other = 0; other < size; other++)
            line->score.tiebreak += line->taken_from[other] * lines[other].score.half_points;
    }
    for (Line *line = lines; line < lines + size; line++) {
        for (int other = 0; other < size; other++) {
            if (compare_scores(&line->score, &lines[other].score) == 0)
                line->among_tied += line->taken_from[other];
        }
    }
}

static int compare_merits(const Line *one, const Line *other)
{
    int by_score = compare_scores(&one->score, &other->score);

    return by_score != 0 ? by_score : other->among_tied - one->among_tied;
}

static int best_first(const void *a, const void *b)
{
    const Line *one = a;
    const Line *other = b;
    int by_merit =
        one->counts != other->counts ? other->counts - one->counts : compare_merits(one, other);

    return by_merit != 0 ? by_merit : one->score.entrant - other->score.entrant;
}

int round_robin_scores(const RoundRobin *event, Score scores[ENTRANTS_MAX])
{
    Line lines[ENTRANTS_MAX];
    int count = 0;

    for (int i = 0; i < event->size; i++)
        lines[i] = (Line){.score.entrant = i, .counts = is_in_table(event, i)};
    add_results(event, lines);
    add_tiebreaks(lines, event->size);
    qsort(lines, (size_t)event->size, sizeof *lines, best_first);
    for (; count < event->size && lines[count].counts; count++) {
        gboolean is_tied = count > 0 && compare_merits(&lines[count - 1], &lines[count]) == 0;
        scores[count] = lines[count].score;
        scores[count].rank = is_tied ? scores[count - 1].rank : count + 1;
    }
    return count;
}
