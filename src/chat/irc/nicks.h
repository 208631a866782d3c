/* Nicks as IRC clients expect to find them in the bot's text. */
#pragma once

#include "chat/irc/session.h"

/* The host puts a name such as rob[m] in quotes, and irssi highlights only a bare nick. This takes
 * the quotes off the nicks of people whom the bot can see.  To be freed; NULL for NULL. */
char *irc_nicks_unquote(const IrcSession *session, const char *text);
