/* The seat command, and the codes that it takes. They are for rooms that cannot prove that someone
 * who returns is the same person. */
#pragma once

#include "host/command/request.h"
#include "model/game.h"

/* Whispers a code to a sender who has just taken a seat, if they need one and have none. */
void seat_code_give(const Request *request);
/* The same for a fleeting person whom the sender has just challenged. */
void seat_code_give_opponent(const Request *request, const Seat *seat);

/* If the player's code is in a text that never reached them, they have none from now on, and are
 * not asked for it. Returns whether it was. */
gboolean seat_code_withdraw(Core *core, int64_t player, const char *lost);
