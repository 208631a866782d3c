#include "store/cache.h"

#include <string.h>

#include "store/sql.h"

/* Ids count upwards, so the rows in use seldom meet. Slots that are never used take no memory. */
static const gsize slot_counts[CACHE_KINDS] = {
    [CACHE_GAME] = 1 << 14,       [CACHE_PLAYER] = 1 << 15,     [CACHE_PLACE] = 1 << 14,
    [CACHE_OPEN_GAMES] = 1 << 15, [CACHE_SOLE_PLACE] = 1 << 14, [CACHE_PLACE_ID] = 1 << 16,
    [CACHE_IDENTITY] = 1 << 16,   [CACHE_FACT] = 1 << 2,
};

typedef struct {
    int64_t id;
    union {
        int64_t number;
        void *row;
    };
} Slot;

typedef struct {
    Slot *slots;
    gsize count;
    GDestroyNotify free_row; /* NULL for numbers. */
    gboolean is_used;
} Shelf;

struct Cache {
    Shelf shelves[CACHE_KINDS];
};

Cache *cache_new(gsize slots_max)
{
    Cache *cache = g_new0(Cache, 1);

    for (CacheKind kind = 0; kind < CACHE_KINDS; kind++) {
        Shelf *shelf = &cache->shelves[kind];
        shelf->count = MIN(slot_counts[kind], slots_max);
        shelf->slots = g_new0(Slot, shelf->count);
    }
    return cache;
}

static void empty(const Shelf *shelf, Slot *slot)
{
    if (shelf->free_row != NULL && slot->row != NULL)
        shelf->free_row(g_steal_pointer(&slot->row));
    else if (shelf->free_row == NULL && slot->number != 0)
        slot->number = 0;
}

static void empty_all(Cache *cache, CacheKind kind)
{
    Shelf *shelf = &cache->shelves[kind];

    for (gsize i = 0; shelf->is_used && i < shelf->count; i++)
        empty(shelf, &shelf->slots[i]);
    shelf->is_used = FALSE;
}

void cache_free(Cache *cache)
{
    for (CacheKind kind = 0; kind < CACHE_KINDS; kind++) {
        empty_all(cache, kind);
        g_free(cache->shelves[kind].slots);
    }
    g_free(cache);
}

/* GLib's hash gives texts that differ in a few digits much the same low bits. */
int64_t cache_hash(const char *text)
{
    return (int64_t)(g_str_hash(text) * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

static Slot *slot_for(const Cache *cache, CacheKind kind, int64_t id)
{
    const Shelf *shelf = &cache->shelves[kind];

    return &shelf->slots[(gsize)id & (shelf->count - 1)];
}

static void drop(const Cache *cache, CacheKind kind, int64_t id)
{
    Slot *slot = slot_for(cache, kind, id);

    if (slot->id == id)
        empty(&cache->shelves[kind], slot);
}

void cache_on_change(void *cache, int operation G_GNUC_UNUSED, const char *database G_GNUC_UNUSED,
                     const char *table, long long id)
{
    if (strcmp(table, "game") == 0)
        drop(cache, CACHE_GAME, id);
    else if (strcmp(table, "player") == 0)
        drop(cache, CACHE_PLAYER, id);
    else if (strcmp(table, "place") == 0)
        drop(cache, CACHE_PLACE, id);
}

static Slot *find(const Store *store, CacheKind kind, int64_t id)
{
    Slot *slot = slot_for(store->cache, kind, id);

    return slot->id == id && store->failure == NULL ? slot : NULL;
}

static Slot *claim(Store *store, CacheKind kind, int64_t id)
{
    Shelf *shelf = &store->cache->shelves[kind];
    Slot *slot = slot_for(store->cache, kind, id);

    empty(shelf, slot);
    shelf->is_used = TRUE;
    slot->id = id;
    return slot;
}

void *cache_get(const Store *store, CacheKind kind, int64_t id)
{
    const Slot *slot = find(store, kind, id);

    return slot != NULL ? slot->row : NULL;
}

void *cache_take(Store *store, CacheKind kind, int64_t id)
{
    Slot *slot = find(store, kind, id);

    return slot != NULL ? g_steal_pointer(&slot->row) : NULL;
}

void cache_put(Store *store, CacheKind kind, int64_t id, void *row, GDestroyNotify free_row)
{
    store->cache->shelves[kind].free_row = free_row;
    claim(store, kind, id)->row = row;
}

int64_t cache_get_number(const Store *store, CacheKind kind, int64_t id)
{
    const Slot *slot = find(store, kind, id);

    return slot != NULL ? slot->number : 0;
}

void cache_put_number(Store *store, CacheKind kind, int64_t id, int64_t number)
{
    claim(store, kind, id)->number = number;
}

void cache_drop(Store *store, CacheKind kind, int64_t id)
{
    drop(store->cache, kind, id);
}

void cache_drop_kind(Store *store, CacheKind kind)
{
    empty_all(store->cache, kind);
}

void cache_drop_all(Store *store)
{
    for (CacheKind kind = 0; kind < CACHE_KINDS; kind++)
        empty_all(store->cache, kind);
}
