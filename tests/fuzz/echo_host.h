/* Stands in for the host, for one account of a network. It holds all that the account reports to
 * the terms of chat.h, and answers each event, so that what a server sent goes out again. */
#pragma once

#include "chat/chat.h"

/* For a section that is kept for good. */
const ConfigSection *echo_host_configure(const ConfigSchema *schema, const char *text);

/* With an empty state and a new world. */
const ChatContext *echo_host_start(void);
/* Frees the chat. */
void echo_host_stop(Chat *chat);

/* Runs the main loop, commits and sends, until there is no more to do. */
void echo_host_settle(Chat *chat);

/* Carries out a line, and says whether it was one of these:
 *   = wait TIME      = hark      = fail (the next commit)      = leave ROOM
 *   = step +|- (the wall clock, by 40 days)
 *   = send text|board|picture|edit|clear (the kind of answer from now on) */
gboolean echo_host_obey(Chat *chat, const char *line);

/* The events so far. */
guint echo_host_heard(void);
