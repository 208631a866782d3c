/* XMPP: group chats and direct messages, through libstrophe. */
#pragma once

#include "chat/chat.h"

extern const ChatNetwork xmpp_network;
