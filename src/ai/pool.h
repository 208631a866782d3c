/* Runs searches on a bounded number of threads, and hands them back to the main loop.
 * Threads and their tables are made when needed, and freed after some idle minutes. */
#pragma once

#include "ai/mind.h"

typedef struct AiPool AiPool;
typedef struct AiJob AiJob;

/* Begins a larger struct, which holds the question and the answer and which g_free can free. */
struct AiJob {
    int64_t id;
    int milliseconds; /* What it would like. The pool lowers this when others are waiting. */

    /* On a worker. Returns false to be called again, after those that are waiting. */
    bool (*work)(AiJob *job, Mind *mind);
    /* On the main loop, unless it was cancelled. */
    void (*done)(const AiJob *job, void *data);

    atomic_bool stop; /* Set once nobody wants the answer. */
    guint crowd;      /* The pool's own. */
};

AiPool *ai_pool_new(int threads, void *data);

/* Stops all jobs and waits for their threads. */
void ai_pool_free(AiPool *pool);

/* Takes over the job, and cancels any other with its id. */
void ai_pool_start(AiPool *pool, AiJob *job);
void ai_pool_cancel(AiPool *pool, int64_t id);

/* The jobs that have been neither reported nor cancelled. */
guint ai_pool_load(const AiPool *pool);
