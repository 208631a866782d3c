/* A puzzle is a game against the bot that starts near its end and keeps to a known line. */
#pragma once

#include "host/request.h"

/* The solution's next move, whichever side's it is. The puzzle must be running. */
int puzzle_next_cell(const Game *game);

/* Refuses, and says so, if the game is a puzzle and the legal cell does not solve it. */
gboolean puzzle_refuse_cell(Request *request, const Game *game, int cell);

/* Lets go of the seat's player's puzzle in the seat's place, so that moves there need no game's
 * number. */
void puzzle_put_away(Host *host, const Seat *seat);

/* What is to be done, for the heading of the first board. To be freed. */
char *puzzle_task(const Game *game);

/* For the headings of the others. Nothing if the game is no running puzzle. */
void puzzle_append_progress(GString *text, const Game *game);

/* Praise, or the rest of the solution. */
void puzzle_append_verdict(GString *text, const Game *game);
