/* Keeps a session connected: its link, its ticks, and the waits between attempts. */
#pragma once

#include "chat/irc/session.h"

/* A new session that has begun to connect. Freeing it frees the connection. */
IrcSession *irc_connection_open(const ConfigSection *section, const ChatContext *context);

/* Why the last attempt failed or the link was lost; NULL before that has happened. */
const char *irc_connection_fault(const IrcSession *session);
