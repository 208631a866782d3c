/* The commands that start games: play, challenge and rematch. */
#pragma once

#include "host/club/new_game.h"
#include "host/command/request.h"
#include "model/game.h"

/* Whether the challenge was whispered through the room in which the request was made. */
gboolean challenge_was_whispered_here(const Game *game, const Request *request);

/* For a game of the sender's, in their place. */
GamePlan challenge_plan(const Request *request, Terms terms);

/* Whether the sender may have one more game. Refuses if not. */
gboolean challenge_has_room(Request *request);

/* Seats the sender, who must be free to take the challenge, and begins the game. Refuses if they
 * have too many games. */
void challenge_accept(Request *request, Game *game);
