/* Whispers: direct places that reach a person through a room. */
#pragma once

#include "host/core/core.h"
#include "model/place.h"

/* The address of the room through which people in this place are whispered to: its own, or the one
 * that it goes through. On a network that is one realm, the realm's. NULL for a plain direct chat.
 */
const char *whispers_room(const Core *core, const Place *place);

/* The saved whisper that reaches a player through that room, to be freed. NULL if there is no such
 * room, or the network has no whispers. */
Place *whispers_open(Core *core, const Place *from, int64_t player, const char *identity);

/* A whisper's address is made from an identity, so a player who returns under another identity gets
 * a new whisper. This gives it the games and settings of their old ones, and saves it. */
void whispers_inherit(Core *core, Place *whisper);

/* The prefix of the commands that people in this place whisper. A room's own prefix does not reach
 * its whispers. */
const char *whispers_prefix(const Core *core, const Place *place);

/* Whether a whisper's person is known not to get what is sent there. */
gboolean whispers_are_refused(const Core *core, const Place *whisper, const Place *from);
