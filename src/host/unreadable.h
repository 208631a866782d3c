/* Answers messages that cannot be read. The answer goes in the clear, so it holds nothing but a
 * fixed sentence and the name under which the network shows the sender. */
#pragma once

#include "host/internal.h"

void unreadable_explain(Host *host, Place *place, const ChatEvent *event);

/* A message of the sender's could be read, so the next that cannot is news to them. */
void unreadable_forget(Host *host, const Place *place, const ChatUser *sender);
