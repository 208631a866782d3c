/* People for whom a bridge speaks with RELAYMSG. Such a nick never joins and takes no private
 * message, and it is whoever the bridge says it is. */
#pragma once

#include "chat/irc/channels.h"

/* The identity of the speaker of a line to a channel, to be freed; NULL if it was not relayed. */
char *irc_relayed_identity(const IrcSession *session, const IrcChannel *channel,
                           const IrcMessage *message);
