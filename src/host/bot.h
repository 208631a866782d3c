/* The bot as an opponent: asking the AI for a move, and playing it when it comes. */
#pragma once

#include "host/host.h"
#include "store/games.h"

gboolean bot_holds(const Game *game, Side side);

/* The game must be saved, with the bot on turn. */
void bot_think(Host *host, const Game *game);

/* Thinks about every game that a restart or a failed commit has left on the bot's turn. */
void bot_resume(Host *host);
