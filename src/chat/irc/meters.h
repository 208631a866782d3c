/* The limit that solanum and its kin put on each channel and each person, beside the one on the
 * connection.
 *
 * Such a server counts the lines that a target gets, and takes one off each second. Once the count
 * reaches its limit, it discards every line until the count is back at 0. The bot keeps the same
 * count for each place, and stays below the limit. */
#pragma once

#include "chat/irc/session.h"

GHashTable *irc_meters_new(void);

/* Whether the server is known to have the limit. */
gboolean irc_meters_apply(const IrcSession *session);

/* How many lines may be sent to a place now, up to IRC_VOLLEY_LINES. */
int irc_meters_allowance(const IrcSession *session, const char *place);
/* Whether a message may begin there: a board would go in one piece, or the place is idle. */
gboolean irc_meters_have_room(const IrcSession *session, const char *place);

void irc_meters_note_sent(IrcSession *session, const char *place, int lines);
/* Someone else has said a line in a channel. */
void irc_meters_note_heard(IrcSession *session, const char *place);
/* A whole message has got through. */
void irc_meters_note_delivered(IrcSession *session, const char *place);

/* If this is a server's notice that it has discarded a line: the line's target, to be freed. */
char *irc_meters_read_notice(const IrcMessage *message);
/* The server has discarded lines for a place, which is `name` in the log. Returns for how many
 * tries in a row that has happened. */
int irc_meters_note_dropped(IrcSession *session, const char *place, const char *name);

void irc_meters_tick(IrcSession *session);
