#include "host/voice/coaching.h"

#include "host/core/place_settings.h"
#include "host/voice/announce.h"
#include "host/voice/caption.h"
#include "host/voice/labels.h"
#include "host/voice/say.h"
#include "render/render.h"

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
    gboolean takes = after->won[before->turn] != before->won[before->turn];
    gboolean blocks = squares_hold_line(before->marks[side_other(before->turn)][cell / SQUARES] |
                                        1U << cell % SQUARES);

    if (after->outcome == side_wins(before->turn))
        return SAY_HINT_TAKES_AND_WINS;
    if (after->outcome == OUTCOME_DRAW)
        return (takes ? taking : blocks ? blocking : plain).draws;
    if (after->forced == ANY_BOARD)
        return (takes ? taking : blocks ? blocking : plain).frees;
    return (takes ? taking : blocks ? blocking : plain).sends;
}

void coaching_say_hint(Core *core, const Game *game, const Place *place, const char *asker,
                       Opinion opinion)
{
    const Position *before = &game->record.position;
    Position after = *before;
    g_auto(Prose) prose = prose_new(place_audience(core, place));

    position_play(&after, opinion.cell);
    prose_add(&prose, "", point_of(before, &after, opinion.cell), .game = game->id,
              .cell = opinion.cell, .side = side_other(before->turn),
              .board = opinion.cell / SQUARES, .other_board = after.forced);
    if (after.outcome == OUTCOME_OPEN)
        prose_add(&prose, " ", outlook(opinion));
    say_reply_text(core, place, asker, prose.text->str);
}

static void add_turning_point(Prose *prose, const Review *review, int ply)
{
    Side side = side_of_ply(ply);
    int before = review_chance(review, ply, side);

    prose_add(prose, "\n", SAY_TURNING_POINT, .move = ply + 1, .side = side,
              .cell = review->record.moves[ply], .from = before,
              .to = review_chance(review, ply + 1, side));
    prose_add(prose, " ", before == 100 ? SAY_WOULD_HAVE_WON : SAY_WAS_BETTER,
              .cell = review->best[ply]);
}

/* If the loser stood better at the end, the chances would otherwise seem to contradict the result.
 */
static void add_early_end(Prose *prose, const Game *game, const Review *review)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        int chance = review_chance(review, review->record.plies, side);
        if (game->result == side_wins(side_other(side)) && chance > 50)
            prose_add(prose, "\n", SAY_ENDED_EARLY, .side = side, .to = chance);
    }
}

void coaching_say_review(Core *core, const Game *game, const Place *place, const Review *review)
{
    Prose prose = prose_new(place_audience(core, place));
    g_autofree char *pairing = caption_pairing(core, game, place);
    g_auto(Message) message = {.heading =
                                   lang_text(prose.audience, SAY_REVIEW, .game = game->id,
                                             .text = pairing, .count = review->record.plies)};
    Chances chances = {.count = review->record.plies + 1};
    int plies[REVIEW_TURNS_MAX];
    int count = review_turning_points(review, plies);

    for (int i = 0; i < chances.count; i++)
        chances.percent[i] = (uint8_t)review_chance(review, i, SIDE_X);
    for (int i = 0; i < count; i++) {
        chances.marked[plies[i] + 1] = true;
        add_turning_point(&prose, review, plies[i]);
    }
    add_early_end(&prose, game, review);
    if (count > 0)
        prose_add(&prose, "\n", SAY_SEE_THE_TURN, .move = plies[0] + 1, .game = game->id,
                  .from = plies[0]);
    else
        prose_add(&prose, "\n", SAY_NO_TURNING_POINT);
    message.text = prose_take(&prose);

    g_auto(GStrv) labels = labels_of_review(core, game, place);
    announce_add_chart(core, place, &chances, labels, &message);
    say_message(core, place, &message);
}
