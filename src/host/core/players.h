/* Which player a network's user is. */
#pragma once

#include "chat/chat.h"
#include "host/core/core.h"
#include "model/game.h"

/* 0 if the bot has never met the user. */
int64_t players_find(Core *core, const ChatUser *user);

/* The user's player, made if need be. Players whom the user proves to be one person are merged. If
 * the user is `present`, their name is noted, so that nobody else can choose it. */
int64_t players_meet(Core *core, const ChatUser *user, gboolean present);

/* Puts a user, who is that player, in a seat. */
void players_seat(Core *core, Seat *seat, int64_t player, const ChatUser *user);

/* Whether too little vouches for a user for their games to be rated. */
gboolean players_is_unrated(const ChatUser *user);

/* A text that tells senders apart, as far as that can be done for one who has no identity. */
const char *players_key(const ChatUser *user);

/* Whether any of the player's identities is banned from a room. */
gboolean players_is_banned(Core *core, int64_t player, const Place *room);

/* If the player is in a room just now, this gives the seat their identity and their name there.
 * Returns whether they are. */
gboolean players_seat_from_room(Core *core, Seat *seat, int64_t player, const Place *room);
gboolean players_is_in_room(Core *core, int64_t player, const Place *room);

/* Whether a game that the place follows is waiting for the player. With `to_move`, a challenge does
 * not count. */
gboolean players_is_awaited(Core *core, int64_t player, const Place *place, gboolean to_move);

/* Whether the player has a running game anywhere. */
gboolean players_is_playing(Core *core, int64_t player);
