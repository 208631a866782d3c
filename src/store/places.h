/* Rooms and direct chats, and their settings. */
#pragma once

#include "model/place.h"
#include "store/store.h"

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

/* The places that follow a game, each with the thread and the setting of boards that hold for that
 * game. They must not be saved. */
GPtrArray *store_places_following(Store *store, int64_t game);
/* One of those, or NULL. */
Place *store_place_following(Store *store, int64_t game, int64_t place);

/* The other whispers of a whisper's player through the same room. */
GPtrArray *store_places_superseded(Store *store, const Place *whisper);

void store_place_save(Store *store, Place *place);
void store_place_note_told(Store *store, int64_t place, PlaceTold what);

/* Hands the games of `from`, and the record of what was said there, to `into`. Its messages stay.
 */
void store_place_merge(Store *store, int64_t into, int64_t from);
