/* The hint, ahead, review and retry commands, which put questions to the coach. */
#pragma once

#include "host/command/request.h"
#include "model/game.h"
#include "store/questions.h"

/* Asks the coach about the game for the sender. Refuses if the answer could help in a rated game,
 * or if too many questions are waiting. */
void coach_commands_ask(Request *request, QuestionKind kind, const Game *game);

/* The sender has just moved. If that was a retry's first move, the coach is asked about it. */
void coach_commands_note_move(const Request *request, const Game *game);
