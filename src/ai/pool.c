#include "ai/pool.h"

struct AiPool {
    AiDone *done;
    void *data;
    int threads;
    GThreadPool *workers;
    GHashTable *wanted;    /* id -> Search, borrowed */
    GAsyncQueue *finished; /* Owns every Search that a worker is done with. */
    GSource *wake;
};

typedef struct {
    int64_t id;
    const AiPlayer *player;
    AiTask task;
    atomic_bool stop;
    int cell;
} Search;

static void work(gpointer item, gpointer data)
{
    Search *search = item;
    AiPool *pool = data;

    if (!search->stop)
        search->cell = search->player->choose(&search->task, &search->stop);
    g_async_queue_push(pool->finished, search);
    g_source_set_ready_time(pool->wake, 0);
}

static gboolean report(GSource *source, GSourceFunc callback, gpointer data)
{
    AiPool *pool = data;
    Search *search;

    (void)callback;
    g_source_set_ready_time(source, -1);
    while ((search = g_async_queue_try_pop(pool->finished)) != NULL) {
        if (!search->stop) {
            g_hash_table_remove(pool->wanted, &search->id);
            pool->done(pool->data, search->id, search->cell);
        }
        g_free(search);
    }
    return G_SOURCE_CONTINUE;
}

AiPool *ai_pool_new(int threads, AiDone *done, void *data)
{
    static GSourceFuncs wake_funcs = {.dispatch = report};
    AiPool *pool = g_new0(AiPool, 1);

    pool->done = done;
    pool->data = data;
    pool->threads = threads;
    pool->wanted = g_hash_table_new(g_int64_hash, g_int64_equal);
    pool->finished = g_async_queue_new_full(g_free);
    pool->wake = g_source_new(&wake_funcs, sizeof(GSource));
    g_source_set_callback(pool->wake, NULL, pool, NULL);
    g_source_attach(pool->wake, NULL);
    return pool;
}

void ai_pool_free(AiPool *pool)
{
    GHashTableIter iter;
    gpointer search;

    g_hash_table_iter_init(&iter, pool->wanted);
    while (g_hash_table_iter_next(&iter, NULL, &search))
        ((Search *)search)->stop = true;
    if (pool->workers != NULL)
        g_thread_pool_free(pool->workers, FALSE, TRUE);
    g_source_destroy(pool->wake);
    g_source_unref(pool->wake);
    g_hash_table_unref(pool->wanted);
    g_async_queue_unref(pool->finished);
    g_free(pool);
}

void ai_pool_start(AiPool *pool, int64_t id, const AiPlayer *player, const AiTask *task)
{
    ai_pool_cancel(pool, id);
    if (player->instant) {
        const atomic_bool never = false;
        pool->done(pool->data, id, player->choose(task, &never));
        return;
    }

    Search *search = g_new0(Search, 1);
    search->id = id;
    search->player = player;
    search->task = *task;
    g_hash_table_insert(pool->wanted, &search->id, search);
    if (pool->workers == NULL)
        pool->workers = g_thread_pool_new(work, pool, pool->threads, FALSE, NULL);
    g_thread_pool_push(pool->workers, search, NULL);
}

void ai_pool_cancel(AiPool *pool, int64_t id)
{
    Search *search = g_hash_table_lookup(pool->wanted, &id);

    if (search != NULL) {
        g_hash_table_remove(pool->wanted, &id);
        search->stop = true;
    }
}

gboolean ai_pool_is_busy(const AiPool *pool)
{
    return g_hash_table_size(pool->wanted) > 0;
}
