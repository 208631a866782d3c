/* The people whom a player has blocked. Someone is known by their player, and by the marks of their
 * identities, so a block outlasts their erasure. */
#pragma once

#include "store/acquaintances.h"

void store_block_add(Store *store, int64_t player, const Acquaintance *blocked);

/* Each returns whether there was a block to remove. The first goes by the very label. The second
 * goes by the person, among the blocks that have the acquaintance's room. */
gboolean store_block_remove_label(Store *store, int64_t player, const char *label);
gboolean store_block_remove(Store *store, int64_t player, const Acquaintance *blocked);

/* The rooms, as in an Acquaintance, of the player's blocks on another. To be freed. */
GStrv store_block_rooms(Store *store, int64_t player, int64_t other);

/* Whether the player has blocked a speaker's talk. A block by address does not stop talk from
 * behind a nick. If it did, a player could block one address after another until the nick fell
 * silent. */
gboolean store_block_stops_talk(Store *store, int64_t player, int64_t speaker, gboolean is_masked);
/* Each of the labels of the player's blocks once, in order. To be freed. */
GStrv store_block_labels(Store *store, int64_t player);

void store_blocks_merge(Store *store, int64_t into, int64_t from);
/* Removes the player's own blocks, and leaves only marks in those that others have on them. Call
 * while the player still has their identities. */
void store_blocks_erase(Store *store, int64_t player);
