/* Presence: the bot's own, contact requests, and comings and goings in rooms. */
#pragma once

#include "chat/xmpp/account.h"

void presence_take(Account *account, Stanza *presence);

/* Tells the contacts that the bot is online. */
void presence_announce(Account *account);
