#include "fake_engine.h"

#include "ai/pool.h"
#include "fuzz.h"
#include "host/outbox/drawing.h"
#include "host/outbox/painter.h"
#include "render/render.h"

struct AiPool {
    void *data;
    GQueue jobs;
};

static AiPool the_pool;

AiPool *ai_pool_new(int threads G_GNUC_UNUSED, void *data)
{
    the_pool = (AiPool){data, G_QUEUE_INIT};
    return &the_pool;
}

void ai_pool_free(AiPool *pool)
{
    g_queue_clear_full(&pool->jobs, g_free);
}

void ai_pool_cancel(AiPool *pool, int64_t id)
{
    for (GList *link = pool->jobs.head; link != NULL; link = link->next) {
        if (((AiJob *)link->data)->id == id) {
            g_free(link->data);
            g_queue_delete_link(&pool->jobs, link);
            return;
        }
    }
}

void ai_pool_start(AiPool *pool, AiJob *job)
{
    ai_pool_cancel(pool, job->id);
    g_queue_push_tail(&pool->jobs, job);
}

guint ai_pool_load(const AiPool *pool)
{
    return pool->jobs.length;
}

struct Painter {
    PainterDone *done;
    void *data;
    GQueue paintings;
};

/* The outbox has one, and the web board another. */
static GList *painters;

static void painting_free(gpointer data)
{
    Painting *painting = data;

    g_bytes_unref(painting->drawing);
    g_bytes_unref(painting->png);
    g_free(painting);
}

Painter *painter_new(PainterDone *done, void *data)
{
    Painter *painter = g_new(Painter, 1);

    *painter = (Painter){done, data, G_QUEUE_INIT};
    painters = g_list_append(painters, painter);
    return painter;
}

void painter_free(Painter *painter)
{
    g_queue_clear_full(&painter->paintings, painting_free);
    painters = g_list_remove(painters, painter);
    g_free(painter);
}

void painter_start(Painter *painter, guint route, int64_t place, GBytes *drawing)
{
    Painting painting = {route, place, g_bytes_ref(drawing), drawing_paint(drawing)};

    g_queue_push_tail(&painter->paintings, g_memdup2(&painting, sizeof painting));
}

static void report_paintings(Painter *painter)
{
    for (Painting *painting; (painting = g_queue_pop_head(&painter->paintings)) != NULL;
         painting_free(painting))
        painter->done(painter->data, painting);
}

void fake_engine_run(void)
{
    for (GList *link = painters; link != NULL; link = link->next)
        report_paintings(link->data);
    for (AiJob *job; (job = g_queue_pop_head(&the_pool.jobs)) != NULL; g_free(job)) {
        while (!job->work(job, NULL))
            continue;
        job->done(job, the_pool.data);
    }
}

/* The last legal cell, with a score that swings from move to move. */
static Opinion guess(const Position *position)
{
    int cell = CELLS - 1;

    while (cell >= 0 && position_check(position, cell) != MOVE_LEGAL)
        cell--;
    REQUIRE(cell >= 0);
    return (Opinion){.cell = cell, .score = (cell * 37 % CELLS - CELLS / 2) * 20, .depth = 1};
}

Opinion mind_think(Mind *mind G_GNUC_UNUSED, const Position *position,
                   int milliseconds G_GNUC_UNUSED, const atomic_bool *stop G_GNUC_UNUSED)
{
    return guess(position);
}

Opinion mind_ponder(Mind *mind G_GNUC_UNUSED, const Position *position, int depth_max G_GNUC_UNUSED,
                    int64_t nodes_max G_GNUC_UNUSED, const atomic_bool *stop G_GNUC_UNUSED)
{
    return guess(position);
}

Opinion mind_study(Mind *mind G_GNUC_UNUSED, const Position *position,
                   int64_t nodes_max G_GNUC_UNUSED, const atomic_bool *stop G_GNUC_UNUSED)
{
    return guess(position);
}

GBytes *render_picture(const Record *record G_GNUC_UNUSED, const BoardNotes *notes G_GNUC_UNUSED,
                       const char *const *labels G_GNUC_UNUSED)
{
    return g_bytes_new_static("png", 3);
}

GBytes *render_chart(const Chances *chances G_GNUC_UNUSED, const char *const *labels G_GNUC_UNUSED)
{
    return g_bytes_new_static("png", 3);
}
