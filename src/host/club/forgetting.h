/* Forgetting a person: their rows, their part in unsent messages, and what the networks keep of
 * them. */
#pragma once

#include "chat/chat.h"
#include "host/core/core.h"
#include "model/place.h"

/* Erases a player who has no open game. `user` is they, asking in `place`. */
void forgetting_begin(Core *core, int64_t player, const ChatUser *user, const Place *place);

/* Takes those who were erased in this turn out of the outbox and the accounts' state. Call it in
 * the same transaction, after the chats have been handed what they can send at once. */
void forgetting_finish(Core *core);

/* Erases the direct places of forgotten people, once they have had their last messages or have
 * waited long for them. Returns whether to call it again in a later turn. */
gboolean forgetting_erase_places(Core *core);

/* Frees an item of the Core's `forgotten`. */
void forgetting_free(gpointer data);
