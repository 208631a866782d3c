/* What has been written since the caller last asked, for those who show games live. SQLite itself
 * reports the rows, so no way of changing a game can be missed. */
#pragma once

#include <stdint.h>

#include "store/store.h"

typedef struct {
    GHashTable *games;      /* A set of int64_t ids. */
    gboolean ended_session; /* Some browser may be signed out, or have become another player. */
} StoreChanges;

/* From now on the store adds to `changes`, until this is called with NULL. A rollback takes nothing
 * out of it. */
void store_track_changes(Store *store, StoreChanges *changes);

/* For a change to a game that is not in its own row. */
void store_note_change(Store *store, int64_t game);
