/* A chat on standard input and output, as plain lines or as JSON. */
#pragma once

#include "chat/chat.h"

/* `on_end` is called once input has ended and every line has been handed over. */
Chat *console_open(const ChatContext *context, gboolean json, GSourceFunc on_end, void *data);
