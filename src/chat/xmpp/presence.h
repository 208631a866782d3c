/* Incoming presence: contact requests, and comings and goings in rooms. */
#pragma once

#include "chat/xmpp/account.h"

void presence_take(Account *account, Stanza *presence);
