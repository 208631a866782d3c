/* Erasing a person. Soon after the commit, the files hold no byte of what was erased. */
#pragma once

#include <stdint.h>

#include "store/store.h"

/* Every name under which the player is stored, as strings that the array owns. */
GPtrArray *store_names_of_player(Store *store, int64_t player);

/* The ids, as int64_t, of the unsent messages that may name the player: those for `place` and the
 * other places in which they have had a part, and any that has their address. */
GArray *store_messages_near_player(Store *store, int64_t player, int64_t place);

/* The player must have no open game. Their finished ones stay, without their name, and with a
 * player that nothing leads to or from. Their direct places are only marked, to be told goodbye. */
void store_erase_player(Store *store, int64_t player);

/* The ids of the marked places, as int64_t. */
GArray *store_places_to_erase(Store *store);
/* Its unsent messages go too. */
void store_erase_place(Store *store, int64_t place);
