#include "web/reviews.h"

#include "ai/review.h"
#include "host/club/coach.h"

/* No game or question has this id in the pool. */
#define JOB_ID G_MININT64

enum {
    KEPT_MAX = 500
};

struct Reviews {
    GHashTable *kept; /* JSON by game. */
    gboolean is_busy;
};

typedef struct {
    AiJob job;
    Reviews *reviews;
    int64_t game;
    Review review;
} Study;

Reviews *reviews_new(void)
{
    Reviews *reviews = g_new0(Reviews, 1);

    reviews->kept = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
    return reviews;
}

void reviews_free(Reviews *reviews)
{
    g_hash_table_unref(reviews->kept);
    g_free(reviews);
}

static char *describe(const Review *review, int64_t game)
{
    g_autoptr(json_object) object = json_object_new_object();
    json_object *chances = json_object_new_array();
    json_object *mistakes = json_object_new_array();
    int plies[REVIEW_TURNS_MAX];
    int count = review_turning_points(review, plies);

    for (int ply = 0; ply <= review->record.plies; ply++)
        json_object_array_add(chances, json_object_new_int(review_chance(review, ply, SIDE_X)));
    for (int i = 0; i < count; i++) {
        json_object *mistake = json_object_new_object();
        json_set_number(mistake, "move", plies[i] + 1);
        json_set_number(mistake, "better", review->best[plies[i]]);
        json_object_array_add(mistakes, mistake);
    }
    json_set_text(object, "type", "review");
    json_set_number(object, "game", game);
    json_set(object, "chances", chances);
    json_set(object, "mistakes", mistakes);
    return g_strdup(json_text(object));
}

static bool work(AiJob *job, Mind *mind)
{
    return review_a_while(&((Study *)job)->review, mind, &job->stop);
}

static void on_done(const AiJob *job, void *core G_GNUC_UNUSED)
{
    const Study *study = (const Study *)job;
    Reviews *reviews = study->reviews;

    reviews->is_busy = FALSE;
    if (g_hash_table_size(reviews->kept) >= KEPT_MAX)
        g_hash_table_remove_all(reviews->kept);
    g_hash_table_insert(reviews->kept, g_memdup2(&study->game, sizeof study->game),
                        describe(&study->review, study->game));
}

static void start(Web *web, const Game *game)
{
    Study *study = g_new(Study, 1);

    *study = (Study){.job = {.id = JOB_ID,
                             .milliseconds = web->core->settings->thinking_ms,
                             .work = work,
                             .done = on_done},
                     .reviews = web->reviews,
                     .game = game->id,
                     .review = review_begin(&game->record)};
    web->reviews->is_busy = TRUE;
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
    Reviews *reviews = visit->web->reviews;
    const char *text = g_hash_table_lookup(reviews->kept, &game->id);

    if (game->status != GAME_OVER || game_is_puzzle(game) || !record_both_moved(&game->record) ||
        (text != NULL && could_help_in_a_rated_game(visit))) {
        visit_refuse(visit, HTTP_CONFLICT, SAY_WEB_NO_REVIEW);
    } else if (text != NULL) {
        http_answer(visit->call->exchange, HTTP_OK, "application/json", text, strlen(text));
    } else {
        if (!reviews->is_busy)
            start(visit->web, game);
        visit_answer(visit, HTTP_ACCEPTED, json_object_new_object());
    }
}
