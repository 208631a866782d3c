/* The direct chats that the bot opens itself.
 *
 * The host needs a chat's address before the server has made the room, so the bot makes one up and
 * writes it in the room's creation event. Whatever fails, a sync then shows whether the room
 * exists, and it is not made a second time. */
#pragma once

#include "chat/matrix/account.h"

/* Takes up the chats that were still being opened. */
DirectChats *direct_chats_new(MatrixAccount *account);
void direct_chats_free(DirectChats *chats);

/* As open_direct() and direct_state() of ChatOps. */
char *direct_chats_open(DirectChats *chats, const char *room, const char *user);
ChatDirectState direct_chats_state(const DirectChats *chats, const char *place, const char *room);

/* Call after each sync. */
void direct_chats_review(DirectChats *chats);

/* Whether a chat's messages are to wait, because its guest was invited less than a minute ago and
 * has yet to join. */
gboolean direct_chats_is_held(const DirectChats *chats, const char *place);
/* Whether the bot opened the chat, and has since given it up or left it. */
gboolean direct_chats_is_gone(const DirectChats *chats, const char *place);
