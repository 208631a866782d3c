/* A message as the texts of PRIVMSG lines. A pure function. */
#pragma once

#include "chat/chat.h"

enum {
    IRC_PROSE_LINES_MAX = 4,
    IRC_WIDTH_MIN = 64,
};

/* The figure line by line, and then the heading and the text run together, cut short after
 * IRC_PROSE_LINES_MAX. Only a figure of one line stays below its heading. No line is empty, longer
 * than `width` bytes, or has a control character other than the figure's colours. To be freed. */
GStrv irc_compose(const ChatMessage *message, gsize width, gboolean coloured);
