/* Channels that the server has put the bot in unasked. It would hear nobody there, so it leaves. */
#pragma once

#include "chat/irc/session.h"

/* The server has answered a JOIN by sending the bot on to this channel. */
void irc_strays_expect(IrcSession *session, const char *name);
/* The bot has entered a channel in which it has no business. */
void irc_strays_enter(IrcSession *session, const char *name);
