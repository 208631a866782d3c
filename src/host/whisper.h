/* Whispers: direct places that reach a person through a room. */
#pragma once

#include "host/request.h"

/* The address of the room that the request was made in or whispered through, or NULL. On a network
 * that is one realm, the realm's. */
const char *whisper_room(const Request *request);

/* The saved place that reaches a player through the request's room. NULL if there is no room, or
 * the network has no whispers. */
Place *whisper_open(const Request *request, int64_t player, const char *identity);
Place *whisper_through(Host *host, const char *account, const char *room, int64_t player,
                       const char *identity);

/* A whisper's address is made from an identity, so a player who returns under another gets a new
 * one. This gives it the games and settings of the old ones, and saves it. */
void whisper_inherit(Host *host, Place *place);

/* What the sender's whispered commands begin with: a room's own prefix does not reach them. */
const char *whisper_prefix(const Request *request);
