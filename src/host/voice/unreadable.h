/* Answers encrypted messages that the bot cannot read. The answer goes unencrypted, so it holds
 * nothing but a fixed sentence and the name under which the network shows the sender. */
#pragma once

#include "chat/chat.h"
#include "host/core/core.h"
#include "model/place.h"

void unreadable_explain(Core *core, Place *place, const ChatEvent *event);

/* Call when a message of the sender's could be read. If a later one cannot, they are then told
 * again. */
void unreadable_forget(Core *core, const Place *place, const ChatUser *sender);
