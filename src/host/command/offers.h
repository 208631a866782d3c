/* The draw and undo commands, and the answers to the offers that they make. */
#pragma once

#include "host/command/request.h"
#include "model/game.h"

/* The game must have an offer that is the sender's to answer, or to withdraw. */
void offer_accept(Request *request, Game *game);
void offer_decline(Request *request, Game *game);
void offer_withdraw(Request *request, Game *game);
