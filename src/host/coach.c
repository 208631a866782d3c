#include "host/coach.h"

#include "host/bot.h"

enum {
    OPEN_QUESTIONS_MAX = 50,
    /* Of a review, before others get a turn. */
    POSITIONS_AT_A_TIME = 6,
    /* An offer is to be answered at once, and alike however often it is made. */
    NODES_FOR_A_DRAW = 100000,
    /* Earlier, two games are alike by chance. */
    PLIES_OF_OWN_COPY = 4,
    PLIES_OF_ANY_COPY = 10,
};

typedef struct {
    AiJob job; /* Its id is the question's, negated to keep clear of the games'. */
    QuestionKind kind;
    int step;
    Review review; /* Its record is the game's, whatever the kind. */
    Opinion opinion;
} Study;

/* Returns whether the review is complete. Each second look is long enough for a turn by itself. */
static bool review_a_while(Review *review, Mind *mind, const atomic_bool *stop)
{
    for (int i = 0; i < POSITIONS_AT_A_TIME; i++) {
        if (review_step(review, mind, stop))
            return true;
        if (review->open == 0)
            break;
    }
    return false;
}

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

/* A move of the asker's own overtakes a question; the bot's reply to an earlier one does not. */
static gboolean still_stands(const Question *question, const Game *game)
{
    if (question->kind == QUESTION_REVIEW)
        return TRUE;
    return game->status == GAME_RUNNING &&
           (game->step == question->step ||
            (question->kind == QUESTION_DRAW && game->step == question->step + 1 &&
             !bot_holds(game, game->record.position.turn)));
}

static void on_study(const AiJob *job, void *host);

static void start(Host *host, const Question *question, const Game *game)
{
    Study *study = g_new(Study, 1);

    *study = (Study){
        .job = {.id = -question->id,
                .milliseconds = host->settings->thinking_ms,
                .work = work,
                .done = on_study},
        .kind = question->kind,
        .step = game->step,
        .review = review_begin(&game->record),
    };
    ai_pool_start(host->pool, &study->job);
}

/* `study` is NULL if the question has yet to be put. */
static void advance(Host *host, int64_t id, const Study *study)
{
    static void (*const answers[])(const Answer *answer) = {
        [QUESTION_HINT] = hint_answer,
        [QUESTION_REVIEW] = review_answer,
        [QUESTION_DRAW] = offer_answer,
    };
    g_autoptr(Question) question = store_question_get(host->store, id);

    if (question == NULL)
        return;

    g_autoptr(Game) game = store_game_get(host->store, question->game);
    g_autoptr(Place) place = store_place_get(host->store, question->place);
    gboolean stands = game != NULL && place != NULL && question->kind < G_N_ELEMENTS(answers) &&
                      still_stands(question, game);
    if (stands && (study == NULL || study->step != game->step)) {
        start(host, question, game);
        return;
    }
    store_question_remove(host->store, id);
    if (stands) {
        place->thread = g_strdup(question->thread);
        answers[question->kind](
            &(Answer){host, question, game, place, study->opinion, &study->review});
    }
    host_schedule_flush(host);
}

static void on_study(const AiJob *job, void *host)
{
    advance(host, -job->id, (const Study *)job);
}

/* Whether the asker has one of the kind that will yet be answered. Any other is dropped. */
static gboolean is_waiting(Host *host, const Question *new)
{
    g_autoptr(Question) old =
        store_question_get(host->store, store_question_of(host->store, new->kind, new->player));
    g_autoptr(Game) game = old != NULL ? store_game_get(host->store, old->game) : NULL;

    if (game != NULL && still_stands(old, game))
        return TRUE;
    if (old != NULL) {
        store_question_remove(host->store, old->id);
        ai_pool_cancel(host->pool, -old->id);
    }
    return FALSE;
}

void coach_ask(Request *request, QuestionKind kind, const Game *game)
{
    Store *store = request->host->store;
    g_autofree char *name = g_strdup(request->event->sender.name);
    Question question = {.kind = kind,
                         .game = game->id,
                         .step = game->step,
                         .player = request->player,
                         .name = name,
                         .place = request->place->id,
                         .thread = request->place->thread};

    if (is_waiting(request->host, &question)) {
        request_refuse(request, SAY_STILL_STUDYING);
    } else if (store_questions_count(store, kind) >= OPEN_QUESTIONS_MAX) {
        request_refuse(request, SAY_TOO_MANY_QUESTIONS, OPEN_QUESTIONS_MAX);
    } else {
        store_question_add(store, &question);
        start(request->host, &question, game);
    }
}

void coach_resume(Host *host)
{
    g_autoptr(GArray) ids = store_question_ids(host->store);

    for (guint i = 0; i < ids->len; i++)
        advance(host, g_array_index(ids, int64_t, i), NULL);
}

static gboolean copies_own(const Request *request, const Record images[SYMMETRIES])
{
    g_autoptr(GPtrArray) games = store_games_of_player(request->host->store, request->player);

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

gboolean coach_refuse_copy(Request *request, const Record *record)
{
    Record images[SYMMETRIES];

    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++)
        images[symmetry] = record_turned(record, symmetry);
    if (copies_own(request, images) ||
        (record->plies >= PLIES_OF_ANY_COPY &&
         store_rated_on_the_way(request->host->store, images, SYMMETRIES, PLIES_OF_ANY_COPY)))
        request_refuse(request, SAY_COPY_OF_RATED);
    return request->refused;
}
