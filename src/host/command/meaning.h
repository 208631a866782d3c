/* What an event means, given what it replies to and the games that its sender is in. */
#pragma once

#include "host/command/request.h"

/* Reads the request's event. "yes" may come back as the accept command, a bare number as a move,
 * and whatever is not for the bot as talk. It also sets the request's player, if the bot knows them
 * and needed to. */
Line meaning_of(Request *request);
