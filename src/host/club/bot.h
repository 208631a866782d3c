/* The bot as an opponent: it asks the engine for a move, and plays that when it comes. */
#pragma once

#include "host/core/core.h"

/* Moves, or starts to think, in each game that the referee has queued. */
void bot_take_turns(Core *core);

/* The same for every game that a restart or a failed commit has left on the bot's turn. */
void bot_resume(Core *core);
