/* Gives each player of a game in a quiet room a direct chat or a whisper that stands in for the
 * room.
 */
#pragma once

#include "host/core/core.h"
#include "lang/lang.h"
#include "model/game.h"

/* The place that stands in for a room for one side, to be freed. NULL if there is none, or its
 * player has left it. */
Place *private_play_find(Core *core, const Game *game, Side side, const Place *room);

/* The same, but if there is none the bot opens one, which follows the game from now on. */
Place *private_play_open(Core *core, const Game *game, Side side, const Place *room);

/* The places that follow a game, without stand-ins that their players have left. A player in a room
 * that shows only results is first given a stand-in, unless they have left one in this game. */
GPtrArray *private_play_followers(Core *core, const Game *game);

/* Whether the place is a stand-in or a whisper, and the game is played in an encrypted room. */
gboolean private_play_is_secret(Core *core, const Game *game, const Place *place);

/* The sentence that tells a room's player where to find a stand-in, which may be NULL. */
Sentence private_play_directions(Core *core, const Place *stand_in, const Place *room);

/* A direct chat or a whisper that reaches someone from a room, opened if need be; or NULL. */
Place *private_play_reach(Core *core, int64_t player, const char *identity, const Place *room);
