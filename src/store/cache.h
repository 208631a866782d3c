/* What every move would otherwise ask SQLite for. For the store's own files only.
 *
 * A rollback empties it. Each kind has a fixed number of slots, and an id has just one of them. */
#pragma once

#include <stdint.h>

#include "store/store.h"

typedef enum {
    /* Rows. SQLite reports each that a statement changes, and its copy is dropped. */
    CACHE_GAME, /* Open ones, without what their seats know of the players. */
    CACHE_PLAYER,
    CACHE_PLACE,
    /* Whoever writes must drop what it makes untrue of the rest. */
    CACHE_OPEN_GAMES, /* By player: ids that include those of all their open games. */
    CACHE_IDENTITY,   /* By cache_hash() of the key. */
    /* Numbers. */
    CACHE_SOLE_PLACE, /* By game: its only follower, if that has no thread and no guest. */
    CACHE_PLACE_ID,   /* By cache_hash() of the address, so only a guess. */
    CACHE_FACT,
    CACHE_KINDS,
} CacheKind;

enum {
    FACT_NOBODY_IS_IGNORED,
    FACT_NOBODY_WAS_TOLD,
    FACT_NOTHING_DUE_BEFORE,
};

typedef struct Cache Cache;

/* With no more slots of a kind than this power of two; G_MAXSIZE for the full size. */
Cache *cache_new(gsize slots_max);
void cache_free(Cache *cache);

/* An id for a text. Others may have it too. */
int64_t cache_hash(const char *text);

/* For sqlite3_update_hook(). */
void cache_on_change(void *cache, int operation, const char *database, const char *table,
                     long long id);

/* NULL if there is none, or the store is spoiled. It lasts until the next write or put. */
void *cache_get(const Store *store, CacheKind kind, int64_t id);
/* The same, but it is handed over. */
void *cache_take(Store *store, CacheKind kind, int64_t id);
/* Takes over the row. */
void cache_put(Store *store, CacheKind kind, int64_t id, void *row, GDestroyNotify free_row);

/* 0 stands for none. */
int64_t cache_get_number(const Store *store, CacheKind kind, int64_t id);
void cache_put_number(Store *store, CacheKind kind, int64_t id, int64_t number);

void cache_drop(Store *store, CacheKind kind, int64_t id);
void cache_drop_kind(Store *store, CacheKind kind);
void cache_drop_all(Store *store);
