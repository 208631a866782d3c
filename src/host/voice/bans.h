/* Keeps someone who is banned from a room from going on posting there through their games. */
#pragma once

#include "host/core/core.h"
#include "model/game.h"

/* Call when a player acts on a game in the place `from`. If they are banned from a room in which it
 * is played, that room gets nothing more of the game but its result, and the opponent plays on in
 * private. */
void bans_apply(Core *core, const Game *game, int64_t player, const Place *from);
