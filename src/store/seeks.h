/* People who are waiting for an opponent, and those who want to be told of that. */
#pragma once

#include "model/game.h"
#include "store/store.h"

typedef struct {
    int64_t id; /* 0 until it is saved. */
    Seat seat;  /* Who is waiting, and where they would play. */
    char *thread;
    gboolean private; /* As in that place's ChatPlace. */
    gboolean casual;
    Clock clock;
} Seek;

void seek_free(Seek *seek);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Seek, seek_free)

/* It replaces any other of its player's. */
void store_seek_save(Store *store, Seek *seek);
void store_seek_remove(Store *store, int64_t id);

/* Each is NULL if there is none. */
Seek *store_seek_get(Store *store, int64_t id);
Seek *store_seek_of(Store *store, int64_t player);
/* The ids of all, as int64_t, the oldest first. */
GArray *store_seek_ids(Store *store);

/* The direct place in which a player is told, or 0 if they are not. */
int64_t store_subscriber_place(Store *store, int64_t player);
void store_subscriber_set_place(Store *store, int64_t player, int64_t place);
void store_subscriber_note_told(Store *store, int64_t player, int64_t time);
/* The players who were last told before a time, as int64_t, the longest ago first. */
GArray *store_subscribers_told_before(Store *store, int64_t time);
