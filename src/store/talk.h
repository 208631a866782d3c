/* What people pass on with !say: while it waits in the outbox, and as it is kept for a game's page.
 */
#pragma once

#include <stdint.h>

#include "store/store.h"

/* Of the talk that waits for a place. A `speaker` of 0 stands for anyone. */
int store_talk_count(Store *store, int64_t place, int64_t speaker);
void store_talk_drop(Store *store, int64_t place, int64_t speaker);

/* One line on a game's page. */
typedef struct {
    int64_t id; /* Rises with each line. */
    int64_t game;
    int64_t speaker;
    char *name;
    char *text;
    gboolean is_masked;    /* It was said in a room that hides addresses. */
    gboolean is_published; /* The game was, when it was said. */
    int64_t time;
} TalkLine;

/* A game keeps only its latest lines. */
void store_talk_keep(Store *store, const TalkLine *line);
/* The game's lines that are later than `id`, as an array of TalkLine that clears its items. */
GArray *store_talk_after(Store *store, int64_t game, int64_t id);
void store_talk_prune(Store *store, int64_t before);
