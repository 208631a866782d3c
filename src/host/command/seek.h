/* The seek and notify commands. */
#pragma once

#include "host/command/request.h"

/* Withdraws the sender's seek, if they have one, and answers. Returns whether they had. */
gboolean seek_withdraw(Request *request);
