/* Players, and the identities by which networks know them. An id of 0 means nobody. */
#pragma once

#include <stdint.h>

#include "store/store.h"

int64_t store_player_new(Store *store);
int64_t store_player_by_identity(Store *store, const char *identity);
/* Gives the identity to the player, and notes the name that it goes by, if that is not NULL. */
void store_player_identify(Store *store, int64_t player, const char *identity,
                           const char *label_key);
/* To be freed. */
GStrv store_player_identities(Store *store, int64_t player);
void store_player_drop_identities(Store *store, int64_t player);

/* Everything of `from` becomes `into`'s, except codes, and `from` ceases to be. */
void store_player_merge(Store *store, int64_t into, int64_t from);

/* The chosen name, to be freed, or NULL. */
char *store_player_name(Store *store, int64_t player);
void store_player_set_name(Store *store, int64_t player, const char *name, const char *key);

/* Whether anyone but `player` has chosen a name that looks like this one. Or goes by one on a
 * network, unless the player goes by this very name too. */
gboolean store_name_is_taken(Store *store, const char *name, int64_t player);

/* Whether a network has ever proved an address to be the player's. */
gboolean store_player_has_address(Store *store, int64_t player);
void store_player_note_address(Store *store, int64_t player);

int64_t store_player_by_seat_code(Store *store, const char *hash);
/* Whether the player has a code that works in the room, which may be NULL. */
gboolean store_player_has_seat_code(Store *store, int64_t player, const char *room);
/* NULL for both takes the code away. */
void store_player_set_seat_code(Store *store, int64_t player, const char *hash, const char *room);

/* By the key of a chosen name. */
int64_t store_player_by_name(Store *store, const char *key);

/* Only if the code is still good at that time. */
int64_t store_player_by_link_code(Store *store, const char *hash, int64_t time);
void store_player_set_link_code(Store *store, int64_t player, const char *hash, int64_t due);

/* Until when the player may confirm that they want to be forgotten, or 0. */
int64_t store_player_forget_due(Store *store, int64_t player);
void store_player_set_forget_due(Store *store, int64_t player, int64_t due);

/* Counts a move towards the player's no longer being new. */
void store_player_practise(Store *store, int64_t player);
