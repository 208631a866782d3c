/* Tournaments, with their entrants and pairings. One whose rows are impossible is read as missing.
 */
#pragma once

#include "model/tournament.h"
#include "store/store.h"

/* Each is NULL if there is none. */
Tournament *store_tournament_get(Store *store, int64_t id);
Tournament *store_tournament_latest_in(Store *store, int64_t room);
Tournament *store_tournament_latest_of(Store *store, int64_t player);

void store_tournament_save(Store *store, Tournament *tournament);

/* The ids of those that have not ended, as int64_t, the newest first. */
GArray *store_tournaments_unfinished(Store *store);
/* The same, of those that the player has entered and not left. */
GArray *store_tournaments_of_player(Store *store, int64_t player);

int64_t store_tournaments_won(Store *store, int64_t player);

/* The player is known by another identity in the tournaments that have not ended. */
void store_entrants_reseat(Store *store, int64_t player, const char *identity);

/* Where both have entered a tournament that has not ended, `from` leaves it. */
void store_entrants_merge(Store *store, int64_t into, int64_t from);
