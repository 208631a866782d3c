/* Seat codes, for rooms that cannot prove that someone who returns is the same person. */
#pragma once

#include "host/request.h"

/* Whispers a code to a sender who has just taken a seat, if they need one and have none. */
void seat_insure(const Request *request);

/* The same for a fleeting person whom the sender has just challenged. */
void seat_insure_opponent(const Request *request, const Seat *seat);

/* Whether the sender has the name of another player, whose seat a code would give back here. */
gboolean seat_may_be_senders(const Request *request, const Seat *seat);
