/* Voting, in a game that a room plays together. */
#pragma once

#include "host/core/core.h"
#include "store/votes.h"

#define VOTE_WINDOW_USUAL (30 * SECOND)
#define VOTE_WINDOW_MIN SECOND
#define VOTE_WINDOW_MAX DAY

/* The game must take votes, and the choice must be a legal cell or VOTE_TO_RESIGN. */
void votes_cast(Core *core, const Game *game, int64_t player, int choice);

/* When the present vote closes; 0 if nobody has voted yet. */
int64_t votes_deadline(Core *core, const Game *game);

/* For the game's timer: plays what the room has chosen. */
void votes_close(Core *core, int64_t id);
