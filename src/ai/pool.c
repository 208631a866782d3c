#include "ai/pool.h"

#include <sys/resource.h>

#include "ai/engine/net.h"

#define IDLE_LIFE (5 * G_TIME_SPAN_MINUTE)

enum {
    MILLISECONDS_MIN = 10,
    NICENESS = 5,
};

struct AiPool {
    void *data;
    int threads_max;
    GHashTable *wanted;    /* id -> AiJob, borrowed. For the main thread only. */
    GAsyncQueue *finished; /* Owns every job that a worker is done with. */
    GSource *wake;

    GMutex lock; /* Guards the rest, but for the net. */
    GCond changed;
    GQueue waiting;
    int threads;
    int busy;
    bool closing;

    GMutex net_lock; /* Held while the net is made, which the main thread must not wait for. */
    Net *net;
    int net_users;
};

static const Net *borrow_net(AiPool *pool)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&pool->net_lock);

    if (pool->net_users++ == 0)
        pool->net = net_new(&weights_trained);
    return pool->net;
}

static void return_net(AiPool *pool)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&pool->net_lock);

    if (--pool->net_users == 0)
        g_clear_pointer(&pool->net, net_free);
}

static guint crowd_of(const AiPool *pool)
{
    return pool->waiting.length + (guint)pool->busy;
}

/* Jobs share the time that one would have had, so that a crowd waits little longer than one does.
 * The last of a crowd gets no more than the first. NULL once the worker should end. */
static AiJob *take_job(AiPool *pool)
{
    int64_t deadline = g_get_monotonic_time() + IDLE_LIFE;

    while (pool->waiting.length == 0 && !pool->closing &&
           g_cond_wait_until(&pool->changed, &pool->lock, deadline))
        continue;

    AiJob *job = g_queue_peek_head(&pool->waiting);
    if (job == NULL)
        return NULL;

    int share = job->milliseconds * pool->threads_max / (int)MAX(job->crowd, crowd_of(pool));
    job->milliseconds = MIN(job->milliseconds, MAX(share, MILLISECONDS_MIN));
    return g_queue_pop_head(&pool->waiting);
}

static void serve(AiPool *pool)
{
    Mind *mind = mind_new(borrow_net(pool));

    g_mutex_lock(&pool->lock);
    for (AiJob *job; (job = take_job(pool)) != NULL;) {
        pool->busy++;
        g_mutex_unlock(&pool->lock);
        bool is_done = job->stop || job->work(job, mind);
        g_mutex_lock(&pool->lock);
        pool->busy--;
        if (is_done) {
            g_async_queue_push(pool->finished, job);
            g_source_set_ready_time(pool->wake, 0);
        } else {
            g_queue_push_tail(&pool->waiting, job);
        }
    }
    g_mutex_unlock(&pool->lock);
    mind_free(mind);
    return_net(pool);
}

static gpointer run_worker(gpointer data)
{
    AiPool *pool = data;

#ifdef __linux__
    /* Here that is this thread's alone, so chat goes first on a machine with no core to spare. */
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
#endif
    /* A job may come while the tables are being freed. */
    for (bool wanted = true; wanted;) {
        serve(pool);
        g_mutex_lock(&pool->lock);
        wanted = pool->waiting.length > 0;
        pool->threads -= !wanted;
        g_cond_broadcast(&pool->changed);
        g_mutex_unlock(&pool->lock);
    }
    return NULL;
}

static gboolean report(GSource *source, GSourceFunc callback, gpointer data)
{
    AiPool *pool = data;
    AiJob *job;

    (void)callback;
    g_source_set_ready_time(source, -1);
    while ((job = g_async_queue_try_pop(pool->finished)) != NULL) {
        if (!job->stop) {
            g_hash_table_remove(pool->wanted, &job->id);
            job->done(job, pool->data);
        }
        g_free(job);
    }
    return G_SOURCE_CONTINUE;
}

AiPool *ai_pool_new(int threads, void *data)
{
    static GSourceFuncs wake_funcs = {.dispatch = report};
    AiPool *pool = g_new0(AiPool, 1);

    pool->data = data;
    pool->threads_max = threads;
    pool->wanted = g_hash_table_new(g_int64_hash, g_int64_equal);
    pool->finished = g_async_queue_new_full(g_free);
    pool->wake = g_source_new(&wake_funcs, sizeof(GSource));
    g_source_set_callback(pool->wake, NULL, pool, NULL);
    g_source_attach(pool->wake, NULL);
    g_mutex_init(&pool->lock);
    g_mutex_init(&pool->net_lock);
    g_cond_init(&pool->changed);
    return pool;
}

void ai_pool_free(AiPool *pool)
{
    GHashTableIter iter;
    gpointer job;

    g_hash_table_iter_init(&iter, pool->wanted);
    while (g_hash_table_iter_next(&iter, NULL, &job))
        ((AiJob *)job)->stop = true;
    g_mutex_lock(&pool->lock);
    pool->closing = true;
    g_cond_broadcast(&pool->changed);
    while (pool->threads > 0)
        g_cond_wait(&pool->changed, &pool->lock);
    g_mutex_unlock(&pool->lock);

    g_cond_clear(&pool->changed);
    g_mutex_clear(&pool->net_lock);
    g_mutex_clear(&pool->lock);
    g_source_destroy(pool->wake);
    g_source_unref(pool->wake);
    g_hash_table_unref(pool->wanted);
    g_async_queue_unref(pool->finished);
    g_free(pool);
}

void ai_pool_start(AiPool *pool, AiJob *job)
{
    ai_pool_cancel(pool, job->id);
    g_hash_table_insert(pool->wanted, &job->id, job);

    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&pool->lock);
    g_queue_push_tail(&pool->waiting, job);
    job->crowd = ai_pool_load(pool);
    if (pool->threads < MIN(pool->threads_max, (int)job->crowd)) {
        pool->threads++;
        g_thread_unref(g_thread_new("engine", run_worker, pool));
    }
    g_cond_broadcast(&pool->changed);
}

void ai_pool_cancel(AiPool *pool, int64_t id)
{
    AiJob *job = g_hash_table_lookup(pool->wanted, &id);

    if (job != NULL) {
        g_hash_table_remove(pool->wanted, &id);
        job->stop = true;
    }
}

guint ai_pool_load(const AiPool *pool)
{
    return g_hash_table_size(pool->wanted);
}
