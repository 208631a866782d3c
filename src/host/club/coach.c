#include "host/club/coach.h"

#include "ai/review.h"
#include "host/club/practice.h"
#include "host/club/referee.h"
#include "host/core/accounts.h"
#include "host/core/kept_reviews.h"
#include "host/core/place_settings.h"
#include "host/core/wall_clock.h"
#include "host/voice/coaching.h"
#include "host/voice/say.h"
#include "store/games.h"
#include "store/places.h"

/* The bot refuses a draw if it expects to score more than this. X starts at under 0.6. */
#define WINNING_CHANCE 0.7

enum {
    /* A draw offer, and who is ahead, are judged by a fixed search, so that the answer is quick and
     * always the same. */
    NODES_FOR_AN_OUTLOOK = 100000,
    NODES_FOR_A_VERDICT = 1000000,
    /* With fewer moves than these, two games may be alike by chance. */
    PLIES_OF_OWN_COPY = 4,
    PLIES_OF_ANY_COPY = 10,
};

/* The search for one question's answer. */
typedef struct {
    AiJob job; /* Its id is the question's, negated to keep clear of the games'. */
    QuestionKind kind;
    int step;
    Record record; /* The position on which an opinion is wanted. */
    Opinion opinion;
    gboolean needs_review; /* The review is still being made. */
    Review review;
} Study;

static gboolean rests_on_review(QuestionKind kind)
{
    return kind == QUESTION_REVIEW || kind == QUESTION_RETRY || kind == QUESTION_VERDICT;
}

static bool work(AiJob *job, Mind *mind)
{
    Study *study = (Study *)job;
    const Position *position = &study->record.position;

    if (study->needs_review) {
        study->needs_review = !review_a_while(&study->review, mind, &job->stop);
        return false;
    }
    if (study->kind == QUESTION_HINT)
        study->opinion = mind_think(mind, position, job->milliseconds, &job->stop);
    else if (!rests_on_review(study->kind))
        study->opinion = mind_study(mind, position, NODES_FOR_AN_OUTLOOK, &job->stop);
    else if (study->kind == QUESTION_VERDICT && position->outcome == OUTCOME_OPEN)
        study->opinion = mind_study(mind, position, NODES_FOR_A_VERDICT, &job->stop);
    return true;
}

/* Whether a question still needs its answer. A move by the asker makes a hint or a draw needless,
 * but the bot's reply to an earlier move does not. */
static gboolean still_stands(const Question *question, const Game *game)
{
    switch (question->kind) {
    case QUESTION_REVIEW:
        return TRUE;
    case QUESTION_RETRY:
        return question->identity != NULL;
    case QUESTION_VERDICT:
        return game->record.plies > game->start;
    case QUESTION_AHEAD:
        return game->status == GAME_RUNNING;
    case QUESTION_HINT:
    case QUESTION_DRAW:
        return game->status == GAME_RUNNING &&
               (game->step == question->step ||
                (question->kind == QUESTION_DRAW && game->step == question->step + 1 &&
                 !game_bot_is_on_turn(game)));
    case QUESTION_KINDS:
        break;
    }
    return FALSE;
}

/* Whether the study is of another position than the answer has to be about. */
static gboolean is_outdated(const Study *study, const Game *game)
{
    if (study->kind == QUESTION_VERDICT)
        return record_last_move(&study->record) != game->record.moves[game->start];
    return study->kind != QUESTION_AHEAD && study->step != game->step;
}

static void on_study(const AiJob *job, void *data);

/* Returns FALSE if the game that a retry came from cannot be read. */
static gboolean start(Core *core, const Question *question, const Game *game)
{
    gboolean is_verdict = question->kind == QUESTION_VERDICT;
    g_autoptr(Game) origin = is_verdict ? store_game_get(core->store, game->origin) : NULL;

    if (is_verdict && (origin == NULL || origin->record.plies <= game->start))
        return FALSE;

    const Record *reviewed = is_verdict ? &origin->record : &game->record;
    const Review *kept = kept_reviews_find(core->reviews, reviewed);
    Study *study = g_new(Study, 1);
    *study = (Study){
        .job = {.id = -question->id,
                .milliseconds = core->settings->thinking_ms,
                .work = work,
                .done = on_study},
        .kind = question->kind,
        .step = game->step,
        .record = record_until(&game->record, is_verdict ? game->start + 1 : CELLS),
        .needs_review = rests_on_review(question->kind) && kept == NULL,
        .review = kept != NULL ? *kept : review_begin(reviewed),
    };
    ai_pool_start(core->pool, &study->job);
    return TRUE;
}

static void answer_draw_offer(Core *core, Game *game, const Place *place, const Question *question,
                              Opinion opinion)
{
    int score = game_bot_is_on_turn(game) ? opinion.score : -opinion.score;

    if (score_chance(score) > WINNING_CHANCE) {
        g_autofree char *refusal = lang_text(place_audience(core, place), SAY_BOT_PLAYS_ON);
        say_reply_text(core, place, question->name, refusal);
        return;
    }
    game->offerer = game_side_of(game, question->player);
    referee_end(core, game, OUTCOME_DRAW, ENDING_AGREED);
}

static void retry_worst_move(Core *core, const Game *game, const Place *place,
                             const Question *question, const Review *review)
{
    int ply = coaching_worst_move(game, question->player, review);
    GamePlan plan = {.home = place,
                     .private = question->private,
                     .player = question->player,
                     .user =
                         &(ChatUser){.identities = {question->identity}, .name = question->name}};

    if (ply >= 0 && accounts_find(core, place->account) != NULL) {
        game_free(retry_begin(core, &plan, game, ply));
        return;
    }

    g_autofree char *text =
        lang_text(place_audience(core, place), SAY_NOTHING_TO_RETRY, .game = game->id);
    say_reply_text(core, place, question->name, text);
}

/* The mover's chances after a retry's first move. For a move that the review knows, its figure
 * holds, and no other move is put above its best. */
static int chance_after_new_move(const Study *study)
{
    const Review *review = &study->review;
    int ply = study->record.plies - 1;
    int cell = study->record.moves[ply];
    Side side = side_of_ply(ply);
    Outcome outcome = study->record.position.outcome;
    int best = review_chance(review, ply, side);

    if (cell == review->record.moves[ply])
        return review_chance(review, ply + 1, side);
    if (outcome != OUTCOME_OPEN)
        return outcome == OUTCOME_DRAW ? 50 : 100;

    int studied = review_percent(-study->opinion.score, SIDE_X);
    return cell == review->best[ply] ? best : MIN(studied, best);
}

static void answer(Core *core, Game *game, Place *place, const Question *question,
                   const Study *study)
{
    const char *asker = question->name;

    place->thread = g_strdup(question->thread);
    switch (question->kind) {
    case QUESTION_HINT:
        coach_note_hint(core, game, study->opinion.cell);
        coaching_say_hint(core, game, place, asker, study->opinion);
        break;
    case QUESTION_REVIEW:
        coaching_say_review(core, game, place, question->player, &study->review);
        break;
    case QUESTION_DRAW:
        answer_draw_offer(core, game, place, question, study->opinion);
        break;
    case QUESTION_AHEAD:
        coaching_say_who_leads(core, game, place, asker, &study->record, study->opinion);
        break;
    case QUESTION_RETRY:
        retry_worst_move(core, game, place, question, &study->review);
        break;
    case QUESTION_VERDICT:
        coaching_say_verdict(core, game, place, asker, &study->review,
                             chance_after_new_move(study));
        break;
    case QUESTION_KINDS:
        break;
    }
}

/* Answers a stored question, drops it, or starts a search for it. `study` is NULL if there has been
 * no search yet. */
static void advance(Core *core, int64_t id, const Study *study)
{
    g_autoptr(Question) question = store_question_get(core->store, id);

    if (question == NULL)
        return;

    g_autoptr(Game) game = store_game_get(core->store, question->game);
    g_autoptr(Place) place = store_place_get(core->store, question->place);
    gboolean stands = game != NULL && place != NULL && still_stands(question, game);
    gboolean is_answered = stands && study != NULL && !is_outdated(study, game);
    if (stands && !is_answered && start(core, question, game))
        return;
    store_question_remove(core->store, id);
    if (is_answered)
        answer(core, game, place, question, study);
    core->wake(core);
}

static void on_study(const AiJob *job, void *data)
{
    Core *core = data;
    const Study *study = (const Study *)job;

    if (rests_on_review(study->kind))
        kept_reviews_add(core->reviews, &study->review);
    wall_clock_follow(core);
    advance(core, -job->id, study);
}

/* Whether the asker has a question of this kind that still needs its answer. One that no longer
 * does is dropped, and so is a verdict on an earlier try. */
static gboolean is_waiting(Core *core, const Question *new)
{
    g_autoptr(Question) old =
        store_question_get(core->store, store_question_of(core->store, new->kind, new->player));
    g_autoptr(Game) game = old != NULL ? store_game_get(core->store, old->game) : NULL;

    if (game != NULL && new->kind != QUESTION_VERDICT && still_stands(old, game))
        return TRUE;
    if (old != NULL) {
        store_question_remove(core->store, old->id);
        ai_pool_cancel(core->pool, -old->id);
    }
    return FALSE;
}

CoachAdmission coach_ask(Core *core, Question *question, const Game *game)
{
    if (is_waiting(core, question))
        return COACH_STILL_BUSY;
    if (store_questions_count(core->store, question->kind) >= OPEN_QUESTIONS_MAX)
        return COACH_QUEUE_FULL;
    store_question_add(core->store, question);
    if (!start(core, question, game))
        store_question_remove(core->store, question->id);
    return COACH_ASKED;
}

void coach_note_hint(Core *core, Game *game, int cell)
{
    game->hint = cell;
    game->hint_step = game->step + 1;
    store_game_save(core->store, game);
}

void coach_resume(Core *core)
{
    g_autoptr(GArray) ids = store_question_ids(core->store);

    for (guint i = 0; i < ids->len; i++)
        advance(core, g_array_index(ids, int64_t, i), NULL);
}

static gboolean copies_own(Core *core, int64_t player, const Record images[SYMMETRIES])
{
    g_autoptr(GPtrArray) games = store_games_of_player(core->store, player);

    for (guint i = 0; i < games->len; i++) {
        const Game *game = games->pdata[i];
        if (!game_is_rated(game) || game->record.plies < PLIES_OF_OWN_COPY)
            continue;
        for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
            if (record_passes_through(&images[symmetry], game->record.moves, game->record.plies))
                return TRUE;
        }
    }
    return FALSE;
}

gboolean coach_is_copy_of_rated(Core *core, int64_t player, const Record *record)
{
    Record images[SYMMETRIES];

    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++)
        images[symmetry] = record_turned(record, symmetry);
    return copies_own(core, player, images) ||
           (record->plies >= PLIES_OF_ANY_COPY &&
            store_rated_on_the_way(core->store, images, SYMMETRIES, PLIES_OF_ANY_COPY));
}
