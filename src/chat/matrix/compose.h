/* One of the host's messages as the content of an m.room.message. */
#pragma once

#include "chat/chat.h"
#include "chat/matrix/value.h"

Json *compose_content(const ChatMessage *message);

/* The value of m.relates_to for a message in a thread. */
Json *compose_thread(const char *root);
