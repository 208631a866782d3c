/* Seat codes, for rooms that cannot prove that someone who returns is the same person. */
#pragma once

#include "host/request.h"

/* Whispers a code to a sender who has just taken a seat, if they need one and have none. */
void seat_insure(const Request *request);
