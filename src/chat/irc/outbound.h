/* The host's messages, one at a time, from their preparation to their receipt. */
#pragma once

#include "chat/irc/session.h"

extern const IrcSource irc_outbound_source;

/* For ChatOps. */
gboolean irc_outbound_ready(Chat *chat, const char *place);
void irc_outbound_send(Chat *chat, const ChatMessage *message);
void irc_outbound_release(Chat *chat);
void irc_outbound_roll_back(Chat *chat, ChatNotice *notices, guint count);

/* An error from the server, which may be about the message that is under way. */
void irc_outbound_refused(IrcSession *session, const IrcMessage *message);
/* The server has discarded a line to this channel or nick, for coming too fast. */
void irc_outbound_dropped(IrcSession *session, const char *target);
/* The link is gone. */
void irc_outbound_lose(IrcSession *session);
void irc_outbound_tick(IrcSession *session);
