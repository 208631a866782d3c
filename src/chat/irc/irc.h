/* IRC, on GIO sockets. */
#pragma once

#include "chat/chat.h"

extern const ChatNetwork irc_network;

typedef struct IrcSession IrcSession;

/* The session as the host sees it, on whatever wire it has. Freeing the chat frees it. */
Chat *irc_chat(IrcSession *session);
