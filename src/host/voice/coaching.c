#include "host/voice/coaching.h"

#include "host/core/place_settings.h"
#include "host/voice/announce.h"
#include "host/voice/caption.h"
#include "host/voice/labels.h"
#include "host/voice/names.h"
#include "host/voice/reason_words.h"
#include "host/voice/say.h"
#include "render/phone.h"
#include "render/render.h"

enum {
    /* In percent. A smaller lead, or a smaller gap between two moves, is within the engine's error.
     */
    LEAD_MIN = 8,
    CLEAR_LEAD_MIN = 30,
    GAP_MIN = 3,
};

void coaching_say_hint(Core *core, const Game *game, const Place *place, const char *asker,
                       Opinion opinion)
{
    g_auto(Prose) prose = prose_new(place_audience(core, place));

    explain_hint(&prose, game->id, &game->record.position, opinion);
    say_reply_text(core, place, asker, prose.text->str);
}

static Sentence lead_of(int chance, gboolean is_solved)
{
    if (chance == 100)
        return SAY_LEADS_BY_FORCE;
    if (chance < 50 + LEAD_MIN)
        return is_solved ? SAY_LEADS_TO_A_DRAW : SAY_NOBODY_LEADS;
    return chance < 50 + CLEAR_LEAD_MIN ? SAY_LEADS : SAY_LEADS_CLEARLY;
}

void coaching_say_who_leads(Core *core, const Game *game, const Place *place, const char *asker,
                            const Record *record, Opinion opinion)
{
    int chance = review_percent(opinion.score, SIDE_X);
    Side leader = chance >= 50 ? record->position.turn : side_other(record->position.turn);
    g_autofree char *name = names_shown(core, game, leader, place);

    chance = MAX(chance, 100 - chance);

    g_autofree char *text =
        lang_text(place_audience(core, place), lead_of(chance, opinion.solved), .game = game->id,
                  .move = record->plies, .name = name, .side = leader, .to = chance);
    say_reply_text(core, place, asker, text);
}

int coaching_worst_move(const Game *game, int64_t player, const Review *review)
{
    return game_seats(game, player) ? review_worst(review, game_side_of(game, player))
                                    : review_worst_of_all(review);
}

static void add_turning_point(Prose *prose, const Review *review, int ply, Chances *chances)
{
    Side side = side_of_ply(ply);

    prose_add(prose, "\n", SAY_TURNING_POINT, .move = ply + 1, .side = side,
              .cell = review->record.moves[ply], .from = review_chance(review, ply, side),
              .to = review_chance(review, ply + 1, side));
    explain_mistake(prose, review, ply);
    chances->marked[ply + 1] = true;
}

/* A player is told of their own, and then of just the worst of their opponent's. */
static void add_turning_points(Prose *prose, const Game *game, int64_t player, const Review *review,
                               Chances *chances)
{
    int plies[REVIEW_TURNS_MAX];
    int count = review_turning_points(review, plies);
    gboolean has_played = game_seats(game, player);
    Side own = game_side_of(game, player);
    int opponents = has_played ? review_worst(review, side_other(own)) : -1;

    if (count == 0)
        prose_add(prose, "\n", SAY_NO_TURNING_POINT);
    else if (has_played)
        prose_add(prose, "\n",
                  review_worst(review, own) >= 0 ? SAY_OWN_MISTAKES : SAY_NO_OWN_MISTAKE);
    for (int i = 0; i < count; i++) {
        if (!has_played || side_of_ply(plies[i]) == own)
            add_turning_point(prose, review, plies[i], chances);
    }
    if (opponents >= 0) {
        prose_add(prose, "\n", SAY_OPPONENTS_MISTAKE);
        add_turning_point(prose, review, opponents, chances);
    }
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

static void say_course(Core *core, const Game *game, const Place *place, int64_t player,
                       const Review *review)
{
    Prose prose = prose_new(place_audience(core, place));
    g_autofree char *pairing = caption_pairing(core, game, place);
    g_auto(Message) message = {.heading =
                                   lang_text(prose.audience, SAY_REVIEW, .game = game->id,
                                             .text = pairing, .count = review->record.plies)};
    Chances chances = {.count = review->record.plies + 1};

    for (int i = 0; i < chances.count; i++)
        chances.percent[i] = (uint8_t)review_chance(review, i, SIDE_X);
    add_turning_points(&prose, game, player, review, &chances);
    add_early_end(&prose, game, review);
    message.text = prose_take(&prose);

    g_auto(GStrv) labels = labels_of_review(core, game, place);
    announce_add_chart(core, place, &chances, labels, &message);
    say_message(core, place, &message);
}

/* The words under the board before a mistake. */
typedef struct {
    Audience audience;
    const Review *review;
    int ply;
    int64_t game;
    gboolean is_own; /* A plain !retry would go back to it. */
} Mistake;

static char *text_under(const Mistake *mistake, const Style *style, gboolean with_reason)
{
    const Review *review = mistake->review;
    int played = review->record.moves[mistake->ply];
    int better = review->best[mistake->ply];
    Prose prose = prose_new(mistake->audience);

    if (style->pictured)
        prose_add(&prose, "", SAY_MARKS_IN_PICTURE, .cell = played, .other_cell = better);
    else if (style->played_mark != NULL)
        prose_add(&prose, "", SAY_MARKS, .mark = style->played_mark, .cell = played,
                  .text = style->better_mark, .other_cell = better);
    if (with_reason) {
        g_auto(Prose) reason = prose_new(mistake->audience);
        if (explain_mistake(&reason, review, mistake->ply))
            prose_add(&prose, "\n", SAY_WHY_NOT, .cell = played, .text = reason.text->str);
    }
    prose_add(&prose, "\n", mistake->is_own ? SAY_RETRY_IT : SAY_RETRY_MOVE, .game = mistake->game,
              .move = mistake->ply + 1);
    return prose_take(&prose);
}

/* On a phone the reason may have to give way, since the message before has it too. */
static void add_words(Core *core, const Place *place, const Mistake *mistake, const Record *before,
                      Message *message)
{
    const Style *style = style_as_text(place_style(core, place));

    message->heading = lang_text(mistake->audience, SAY_BEFORE_MISTAKE, .game = mistake->game,
                                 .move = mistake->ply + 1, .side = before->position.turn);
    message->text = text_under(mistake, style, TRUE);
    if (style->in_emoji && !phone_fits(message->heading, &before->position, message->text,
                                       place_is_narrow(core, place))) {
        g_free(message->text);
        message->text = text_under(mistake, style, FALSE);
    }
}

/* The message is not tied to the game, so it outdates none of its boards. */
static void say_board(Core *core, const Game *game, const Place *place, const Mistake *mistake)
{
    const Review *review = mistake->review;
    Record before = record_until(&review->record, mistake->ply);
    g_auto(GStrv) labels = labels_of_mistake(core, game, place, mistake->ply);
    g_autofree char *caption = text_under(mistake, place_style(core, place), TRUE);
    g_auto(Message) message = {0};
    PastBoard board = {.record = &before,
                       .notes = {.is_marked = true,
                                 .played = review->record.moves[mistake->ply],
                                 .better = review->best[mistake->ply]},
                       .labels = labels,
                       .caption = caption};

    add_words(core, place, mistake, &before, &message);
    announce_add_board(core, place, &board, &message);
    if (place_gets_state(core, place)) {
        g_autofree char *x = names_for_programs(core, game, SIDE_X, place);
        g_autofree char *o = names_for_programs(core, game, SIDE_O, place);
        message.state = render_replay_json(&before, OUTCOME_OPEN, game->id, x, o);
    }
    say_message(core, place, &message);
}

void coaching_say_review(Core *core, const Game *game, const Place *place, int64_t player,
                         const Review *review)
{
    int own = coaching_worst_move(game, player, review);
    Mistake mistake = {place_audience(core, place), review,
                       own >= 0 ? own : review_worst_of_all(review), game->id, own >= 0};

    say_course(core, game, place, player, review);
    if (mistake.ply >= 0)
        say_board(core, game, place, &mistake);
}

void coaching_say_verdict(Core *core, const Game *game, const Place *place, const char *asker,
                          const Review *review, int chance)
{
    int ply = game->start;
    int cell = game->record.moves[ply];
    int old = review->record.moves[ply];
    int best = review->best[ply];
    int old_chance = review_chance(review, ply + 1, side_of_ply(ply));
    Record before = record_until(&game->record, ply);
    g_auto(Prose) prose = prose_new(place_audience(core, place));
    Sentence sentence = chance > old_chance ? SAY_RETRY_BETTER : SAY_RETRY_WORSE;

    if (ABS(chance - old_chance) < GAP_MIN)
        sentence = cell == old ? SAY_RETRY_SAME : SAY_RETRY_ALIKE;
    prose_add(&prose, "", sentence, .cell = cell, .other_cell = old, .from = old_chance,
              .to = chance);
    if (cell == best) {
        prose_add(&prose, " ", SAY_RETRY_BEST);
    } else if (review_chance(review, ply, side_of_ply(ply)) - chance >= REVIEW_WORST_SLIP_MIN) {
        if (sentence != SAY_RETRY_BETTER)
            explain_worse_move(&prose, &before.position, cell, best);
        prose_add(&prose, " ", SAY_RETRY_AGAIN, .cell = best);
    }
    say_reply_text(core, place, asker, prose.text->str);
}
