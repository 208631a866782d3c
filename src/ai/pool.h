/* Runs players' searches on worker threads and hands the moves back to the main loop. */
#pragma once

#include <glib.h>

#include "ai/player.h"

typedef struct AiPool AiPool;

/* Called on the main loop with the id that the search was started under. */
typedef void AiDone(void *data, int64_t id, int cell);

/* Threads are started when a search first needs one. */
AiPool *ai_pool_new(int threads, AiDone *done, void *data);

/* Stops all searches and waits for their threads. */
void ai_pool_free(AiPool *pool);

/* Replaces any search with the same id. An instant player is done before this returns. */
void ai_pool_start(AiPool *pool, int64_t id, const AiPlayer *player, const AiTask *task);

/* The search, if there is one, will not be reported. */
void ai_pool_cancel(AiPool *pool, int64_t id);

gboolean ai_pool_is_busy(const AiPool *pool);
