#include "web/reviews.h"

#include "ai/review.h"
#include "host/club/coach.h"
#include "host/core/kept_reviews.h"
#include "host/voice/reason_words.h"

/* No game or question has this id in the pool. */
#define JOB_ID G_MININT64

typedef struct {
    AiJob job;
    Web *web;
    Review review;
} Study;

static json_object *view_mistake(const Visit *visit, const Review *review, int ply)
{
    json_object *mistake = json_object_new_object();
    g_auto(Prose) reason = prose_new(visit->audience);

    explain_mistake(&reason, review, ply);
    json_set_number(mistake, "move", ply + 1);
    json_set_number(mistake, "better", review->best[ply]);
    json_set_text(mistake, "reason", reason.text->str);
    return mistake;
}

static json_object *view_review(const Visit *visit, const Review *review)
{
    json_object *object = json_object_new_object();
    json_object *chances = json_object_new_array();
    json_object *mistakes = json_object_new_array();
    int plies[REVIEW_TURNS_MAX];
    int count = review_turning_points(review, plies);

    for (int ply = 0; ply <= review->record.plies; ply++)
        json_object_array_add(chances, json_object_new_int(review_chance(review, ply, SIDE_X)));
    for (int i = 0; i < count; i++)
        json_object_array_add(mistakes, view_mistake(visit, review, plies[i]));
    json_set_text(object, "type", "review");
    json_set_number(object, "game", visit->game->id);
    json_set(object, "chances", chances);
    json_set(object, "mistakes", mistakes);
    return object;
}

static bool work(AiJob *job, Mind *mind)
{
    return review_a_while(&((Study *)job)->review, mind, &job->stop);
}

static void on_done(const AiJob *job, void *core G_GNUC_UNUSED)
{
    const Study *study = (const Study *)job;

    study->web->is_reviewing = FALSE;
    kept_reviews_add(study->web->core->reviews, &study->review);
}

static void start(Web *web, const Game *game)
{
    Study *study = g_new(Study, 1);

    *study = (Study){.job = {.id = JOB_ID,
                             .milliseconds = web->core->settings->thinking_ms,
                             .work = work,
                             .done = on_done},
                     .web = web,
                     .review = review_begin(&game->record)};
    web->is_reviewing = TRUE;
    ai_pool_start(web->core->pool, &study->job);
}

/* A player need not be signed in to look, so both are taken to be looking. */
static gboolean could_help_in_a_rated_game(const Visit *visit)
{
    const Game *game = visit->game;
    const int64_t players[] = {game->seats[SIDE_X].player, game->seats[SIDE_O].player,
                               visit->player};

    for (gsize i = 0; i < G_N_ELEMENTS(players); i++) {
        if (players[i] != 0 && coach_is_copy_of_rated(visit->web->core, players[i], &game->record))
            return TRUE;
    }
    return FALSE;
}

void reviews_serve(const Visit *visit)
{
    const Game *game = visit->game;
    const Review *review = kept_reviews_find(visit->web->core->reviews, &game->record);

    if (game->status != GAME_OVER || game_is_puzzle(game) || !record_both_moved(&game->record) ||
        (review != NULL && could_help_in_a_rated_game(visit))) {
        visit_refuse(visit, HTTP_CONFLICT, SAY_WEB_NO_REVIEW);
    } else if (review != NULL) {
        visit_answer(visit, HTTP_OK, view_review(visit, review));
    } else {
        if (!visit->web->is_reviewing)
            start(visit->web, game);
        visit_answer(visit, HTTP_ACCEPTED, json_object_new_object());
    }
}
