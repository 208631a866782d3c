/* "play together": a room against the bot, where a move is a vote. */
#pragma once

#include "host/command/request.h"
#include "model/game.h"

/* If the arguments of the play command ask for such a game, this starts it or refuses. Returns
 * whether they do. */
gboolean together_start(Request *request);

/* The running game of this kind that the command is about, to be freed; or NULL. `named` is the
 * game that the command names, or 0. Without that, a game of the sender's own comes first. */
Game *together_pick(const Request *request, int64_t named);

/* Whether a vote was meant for the present turn. If not, it gets no answer in the room. */
gboolean together_is_in_time(Request *request, const Game *game);

/* The choice is a legal cell, or VOTE_TO_RESIGN. */
void together_vote(Request *request, const Game *game, int choice);
