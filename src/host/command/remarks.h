/* Answers the lines that are for the bot but run no command: everyday words, slips, and talk. */
#pragma once

#include "host/command/request.h"

void remarks_answer(Request *request);

/* Whether the sender has been asked to confirm that they want to be forgotten. */
gboolean remarks_is_forget_pending(const Request *request);
