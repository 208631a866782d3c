/* Making and taking challenges. */
#pragma once

#include "host/terms.h"

/* Stores the sender's game against the bot, which has yet to begin. */
Game *challenge_open_with_bot(const Request *request, const Terms *terms);

/* Whether the sender may have one more game. Refuses if not. */
gboolean challenge_has_room(Request *request);

/* "you play O, 5+3", for the opponent. To be freed. */
char *challenge_terms(const Game *game);

/* Whether it was made in a whisper through the room that the request was made in. */
gboolean challenge_was_whispered_here(const Game *game, const Request *request);

/* Seats the sender, who must be free to take the challenge, and begins the game; or refuses. */
void challenge_accept(Request *request, Game *game);
