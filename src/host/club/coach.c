#include "host/club/coach.h"

#include "ai/review.h"
#include "host/club/referee.h"
#include "host/core/place_settings.h"
#include "host/voice/coaching.h"
#include "host/voice/say.h"
#include "store/games.h"
#include "store/places.h"

/* The bot refuses a draw if it expects to score more than this. X starts at under 0.6. */
#define WINNING_CHANCE 0.7

enum {
    /* A draw offer is judged by a fixed search, so that the answer is quick and always the same. */
    NODES_FOR_A_DRAW = 100000,
    /* With fewer moves than these, two games may be alike by chance. */
    PLIES_OF_OWN_COPY = 4,
    PLIES_OF_ANY_COPY = 10,
};

/* The search for one question's answer. */
typedef struct {
    AiJob job; /* Its id is the question's, negated to keep clear of the games'. */
    QuestionKind kind;
    int step;
    Review review; /* Its record is the game's, whatever the kind. */
    Opinion opinion;
} Study;

static bool work(AiJob *job, Mind *mind)
{
    Study *study = (Study *)job;
    const Position *position = &study->review.record.position;

    if (study->kind == QUESTION_REVIEW)
        return review_a_while(&study->review, mind, &job->stop);
    if (study->kind == QUESTION_HINT)
        study->opinion = mind_think(mind, position, job->milliseconds, &job->stop);
    else
        study->opinion = mind_study(mind, position, NODES_FOR_A_DRAW, &job->stop);
    return true;
}

/* Whether a question still needs its answer. A move by the asker makes it needless, but the bot's
 * reply to an earlier move does not. */
static gboolean still_stands(const Question *question, const Game *game)
{
    if (question->kind == QUESTION_REVIEW)
        return TRUE;
    return game->status == GAME_RUNNING &&
           (game->step == question->step ||
            (question->kind == QUESTION_DRAW && game->step == question->step + 1 &&
             !game_bot_is_on_turn(game)));
}

static void on_study(const AiJob *job, void *core);

static void start(Core *core, const Question *question, const Game *game)
{
    Study *study = g_new(Study, 1);

    *study = (Study){
        .job = {.id = -question->id,
                .milliseconds = core->settings->thinking_ms,
                .work = work,
                .done = on_study},
        .kind = question->kind,
        .step = game->step,
        .review = review_begin(&game->record),
    };
    ai_pool_start(core->pool, &study->job);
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

static void answer(Core *core, Game *game, Place *place, const Question *question,
                   const Study *study)
{
    place->thread = g_strdup(question->thread);
    if (question->kind == QUESTION_HINT)
        coaching_say_hint(core, game, place, question->name, study->opinion);
    else if (question->kind == QUESTION_REVIEW)
        coaching_say_review(core, game, place, &study->review);
    else
        answer_draw_offer(core, game, place, question, study->opinion);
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
    gboolean stands = game != NULL && place != NULL && question->kind <= QUESTION_DRAW &&
                      still_stands(question, game);
    if (stands && (study == NULL || study->step != game->step)) {
        start(core, question, game);
        return;
    }
    store_question_remove(core->store, id);
    if (stands)
        answer(core, game, place, question, study);
    core->wake(core);
}

static void on_study(const AiJob *job, void *core)
{
    advance(core, -job->id, (const Study *)job);
}

/* Whether the asker has a question of this kind that still needs its answer. One that no longer
 * does is dropped. */
static gboolean is_waiting(Core *core, const Question *new)
{
    g_autoptr(Question) old =
        store_question_get(core->store, store_question_of(core->store, new->kind, new->player));
    g_autoptr(Game) game = old != NULL ? store_game_get(core->store, old->game) : NULL;

    if (game != NULL && still_stands(old, game))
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
    start(core, question, game);
    return COACH_ASKED;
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
