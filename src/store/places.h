/* Rooms and direct chats, and their settings. */
#pragma once

#include <stdint.h>

#include "store/store.h"

/* How much of its games a place sees. The values are stored. */
typedef enum {
    BOARDS_ALL = 0,
    BOARDS_EDIT = 1,
    BOARDS_RESULTS = 2,
} Boards;

typedef struct {
    int64_t id; /* 0 until it is saved. */
    char *account;
    char *address;
    gboolean direct;
    int64_t player; /* The person in a direct place, or 0. */
    char *identity; /* Theirs, on its network. */
    char *room;     /* For a whisper, the address of the room that it goes through; else NULL. */
    char *style;    /* NULL for the default. */
    char *prefix;   /* NULL for the default. */
    gboolean wants_state;
    Boards boards;
    gboolean muted;
    gboolean erasing;  /* Its person has been forgotten. */
    int64_t explained; /* When it was last told that a cipher is of no use, or 0. */
    char *thread;      /* Where in it to write just now, or NULL. Not saved with the place. */
} Place;

void place_free(Place *place);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Place, place_free)

/* The stored place, or a new one that has yet to be saved. */
Place *store_place_find(Store *store, const char *account, const char *address, gboolean direct);

/* The next two may return NULL. */
Place *store_place_get(Store *store, int64_t id);
/* A direct chat before a whisper, which reaches the player only while they are in its room. */
Place *store_place_of_player(Store *store, const char *account, int64_t player);

/* All of a player's direct places. */
GPtrArray *store_places_of_player(Store *store, int64_t player);

/* Where a live clock is running. */
GPtrArray *store_places_ticking(Store *store);

/* The places that follow a game, each with the thread that does. */
GPtrArray *store_places_following(Store *store, int64_t game);

/* The other whispers of a whisper's player through the same room. */
GPtrArray *store_places_superseded(Store *store, const Place *whisper);

void store_place_save(Store *store, Place *place);

/* Hands the games of `from`, and the record of what was said there, to `into`. Its letters stay. */
void store_place_merge(Store *store, int64_t into, int64_t from);
