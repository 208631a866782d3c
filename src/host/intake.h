/* The way of an event to its command: talk, repeats, edits and strangers end here. */
#pragma once

#include "host/host.h"

void intake_event(Host *host, Chat *chat, const ChatEvent *event);
