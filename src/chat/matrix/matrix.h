/* Matrix: rooms and direct chats, encrypted ones included, through libcurl and libolm. */
#pragma once

#include "chat/chat.h"

extern const ChatNetwork matrix_network;
