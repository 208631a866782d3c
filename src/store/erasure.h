/* Erasing a person. */
#pragma once

#include <stdint.h>

#include "store/store.h"

/* The player must have no open game. Their finished ones stay, without their name, and with a
 * player that nothing leads to or from. Their direct places are only marked, to be told goodbye. */
void store_erase_player(Store *store, int64_t player);

/* Erases the marked places that have no messages left. Returns whether any is still marked. */
gboolean store_erase_places(Store *store);
