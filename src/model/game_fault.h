/* Tells a game that could have been played from one that only damage could have made. */
#pragma once

#include "model/game.h"

/* What is impossible about the game, in words for the log, or NULL. Its moves must be legal, and
 * its numbers far from overflowing. */
const char *game_fault(const Game *game);

/* Whether a computer player has this name. */
gboolean game_level_exists(const char *level);
