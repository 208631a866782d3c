/* Leaving a room at an admin's word. It waits for the end of the turn, since the chat may be in the
 * middle of that very room's message. */
#pragma once

#include "host/request.h"

/* `name` is the room's, or "" for the request's own. */
void departure_plan(Request *request, const char *name);

/* Before the turn's commit. */
void departure_carry_out(Host *host);

void departure_free(gpointer departure);
