/* One of the host's messages as the content of an m.room.message. */
#pragma once

#include "chat/chat.h"
#include "chat/matrix/value.h"

Json *compose_content(const ChatMessage *message);
/* For a message with a picture. It lacks the "url" or "file" that the upload gives. */
Json *compose_image(const ChatMessage *message);
/* An edit that puts this content, which it borrows, in place of another message's. */
Json *compose_edit(Json *content);

/* The values of m.relates_to for an edit, and for a message in a thread. */
Json *compose_replacement(const char *original);
Json *compose_thread(const char *root);
