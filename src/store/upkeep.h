/* Changes that concern the database as a whole. */
#pragma once

#include "store/store.h"

/* The wall clock has been set by `step`, and now says `now`. This moves the times that are compared
 * with it, but not the dates of finished games. No game is left due more than `longest_wait` from
 * now, since some rows may be from before the clock went wrong. */
void store_times_shift(Store *store, int64_t step, int64_t now, int64_t longest_wait);

/* Writes more than any command does, and leaves nothing. If that commits, a full disk has room
 * again. */
void store_try_writing(Store *store);
