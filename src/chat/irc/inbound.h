/* What each line from the server means: a change to the session, or an event for the host. */
#pragma once

#include "chat/irc/session.h"

void irc_inbound_take(IrcSession *session, const IrcMessage *message);
