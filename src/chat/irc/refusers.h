/* People who refuse the bot's private messages, as under the user modes +g and +R. */
#pragma once

#include "chat/irc/channels.h"

/* They have said a line: in a channel, or to the bot if that is NULL. */
void irc_refusers_note_speech(IrcPerson *person, const IrcChannel *channel);
/* The bot's own server has taken a message for them. */
void irc_refusers_note_sent(IrcSession *session, IrcPerson *person, const char *text);

/* They have refused this text. The host is told, with the channel in which to tell them. */
void irc_refusers_report(IrcSession *session, IrcPerson *person, const char *lost,
                         const char *reason);
/* An error about them while no message to them is under way. Their own server may refuse one after
 * the bot's has answered the PING. */
void irc_refusers_take_late(IrcSession *session, IrcPerson *person, const IrcMessage *message);
