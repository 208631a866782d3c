#include "web/pictures.h"

#include "host/outbox/drawing.h"
#include "host/outbox/painter.h"
#include "web/view.h"

enum {
    WAITING_MAX = 32, /* Requests. */
    KEPT_MAX = 32,    /* Pictures. */
};

typedef struct {
    HttpExchange *exchange;
    GBytes *drawing;
} Waiter;

struct Pictures {
    Painter *painter;
    GArray *waiters;
    GHashTable
        *kept; /* PNGs by their drawing. Everyone in a room previews the same link at once. */
};

static void waiter_clear(gpointer waiter)
{
    g_bytes_unref(((Waiter *)waiter)->drawing);
}

static void answer(HttpExchange *exchange, GBytes *png)
{
    if (png != NULL)
        http_answer(exchange, HTTP_OK, "image/png", g_bytes_get_data(png, NULL),
                    g_bytes_get_size(png));
    else
        http_answer(exchange, HTTP_UNAVAILABLE, "text/plain", "", 0);
}

static void on_painted(void *data, const Painting *painting)
{
    Pictures *pictures = data;

    if (g_hash_table_size(pictures->kept) >= KEPT_MAX)
        g_hash_table_remove_all(pictures->kept);
    if (painting->png != NULL)
        g_hash_table_insert(pictures->kept, g_bytes_ref(painting->drawing),
                            g_bytes_ref(painting->png));
    for (guint i = pictures->waiters->len; i-- > 0;) {
        const Waiter *waiter = &g_array_index(pictures->waiters, Waiter, i);
        if (g_bytes_equal(waiter->drawing, painting->drawing)) {
            answer(waiter->exchange, painting->png);
            g_array_remove_index(pictures->waiters, i);
        }
    }
}

Pictures *pictures_new(void)
{
    Pictures *pictures = g_new(Pictures, 1);

    pictures->painter = painter_new(on_painted, pictures);
    pictures->waiters = g_array_new(FALSE, FALSE, sizeof(Waiter));
    g_array_set_clear_func(pictures->waiters, waiter_clear);
    pictures->kept = g_hash_table_new_full(
        g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, (GDestroyNotify)g_bytes_unref);
    return pictures;
}

void pictures_free(Pictures *pictures)
{
    painter_free(pictures->painter);
    g_array_unref(pictures->waiters);
    g_hash_table_unref(pictures->kept);
    g_free(pictures);
}

/* It has no clocks, which would be wrong by the time that anyone saw it. */
static GBytes *drawing_of_game(const Visit *visit, const Style *style)
{
    const Game *game = visit->game;
    g_autofree char *x = view_name(visit->web->core, game, SIDE_X);
    g_autofree char *o = view_name(visit->web->core, game, SIDE_O);
    g_auto(Prose) status = prose_new(visit->audience);

    prose_add(&status, "", SAY_GAME_NUMBER, .game = game->id);
    if (game->result != OUTCOME_OPEN)
        prose_add(&status, "  ", game->result == OUTCOME_DRAW ? SAY_A_DRAW : SAY_SIDE_WON,
                  .side = outcome_winner(game->result));
    else if (game->status == GAME_RUNNING)
        prose_add(&status, "  ", SAY_LABEL_TURN, .side = game->record.position.turn);

    const char *labels[LABEL_COUNT] = {x, o, "", "", status.text->str};
    return drawing_of_board(&(BoardDrawing){.record = game->record,
                                            .result = game->result,
                                            .style = style,
                                            .pictured = TRUE,
                                            .labels = labels,
                                            .caption = ""});
}

static void wait_for(Pictures *pictures, HttpExchange *exchange, GBytes *drawing)
{
    gboolean is_asked = FALSE;

    for (guint i = 0; i < pictures->waiters->len; i++)
        is_asked |= g_bytes_equal(g_array_index(pictures->waiters, Waiter, i).drawing, drawing);
    g_array_append_vals(pictures->waiters, &(Waiter){exchange, g_bytes_ref(drawing)}, 1);
    if (!is_asked)
        painter_start(pictures->painter, 0, 0, drawing);
}

void pictures_serve(const Visit *visit)
{
    Pictures *pictures = visit->web->pictures;
    const Style *style = style_find("image");
    g_autoptr(GBytes) drawing = style != NULL ? drawing_of_game(visit, style) : NULL;
    GBytes *png = drawing != NULL ? g_hash_table_lookup(pictures->kept, drawing) : NULL;

    if (drawing == NULL)
        visit_refuse(visit, HTTP_NOT_FOUND, SAY_WEB_NOT_FOUND);
    else if (png != NULL)
        answer(visit->call->exchange, png);
    else if (pictures->waiters->len >= WAITING_MAX)
        visit_refuse(visit, HTTP_UNAVAILABLE, SAY_WEB_BUSY);
    else
        wait_for(pictures, visit->call->exchange, drawing);
}
