/* Proving the bot's account after the welcome, where there is no SASL: by telling NickServ the
 * password, or by waiting for it to recognise the certificate. */
#pragma once

#include "chat/irc/session.h"

/* Whether the bot must wait for its login before it goes online. The first call begins that. */
gboolean irc_nickserv_await(IrcSession *session);

/* Looks in any line after the welcome for news of the login. */
void irc_nickserv_take(IrcSession *session, const IrcMessage *message);
void irc_nickserv_tick(IrcSession *session);
