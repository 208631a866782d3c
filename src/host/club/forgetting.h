/* Forgetting a person: their rows, their part in unsent messages, and what the networks keep of
 * them. */
#pragma once

#include "chat/chat.h"
#include "host/core/core.h"

/* Resigns or cancels all of a player's open games, and takes them out of their tournaments. */
void forgetting_leave_games(Core *core, int64_t player);

/* Erases a player who has no open game. `user` is they, asking in `place`, which is 0 if they have
 * not asked. */
void forgetting_begin(Core *core, int64_t player, const ChatUser *user, int64_t place);

/* Takes those who were erased in this turn out of the outbox and the accounts' state. Call it in
 * the same transaction, after the chats have been handed what they can send at once. */
void forgetting_finish(Core *core);

/* Erases the direct places of forgotten people, once they have had their last messages or have
 * waited long for them. Returns whether to call it again in a later turn. */
gboolean forgetting_erase_places(Core *core);

/* Frees an item of the Core's `forgotten`. */
void forgetting_free(gpointer data);
