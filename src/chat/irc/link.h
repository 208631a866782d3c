/* One connection to a server, with verified TLS unless that is turned off: lines in and out. */
#pragma once

#include "chat/irc/options.h"

typedef struct IrcLink IrcLink;

/* Called from the main loop. Only down() may free the link, and nothing follows it. */
typedef struct {
    void (*up)(void *data);
    /* Any bytes, without the line ending. A line that is too long is left out. */
    void (*line)(void *data, const char *bytes, gsize length);
    /* The fault says what to do. A `lasting` one will not pass until someone does that. */
    void (*down)(void *data, const char *fault, gboolean lasting);
} IrcLinkHandler;

IrcLink *irc_link_open(const IrcOptions *options, const IrcLinkHandler *handler, void *data);
/* Writes what it can without waiting, and closes. */
void irc_link_free(IrcLink *link);

/* Adds the line ending. */
void irc_link_send(IrcLink *link, const char *line);

/* No more lines are handed over, and down() follows soon, with the first fault that was given. */
void irc_link_abandon(IrcLink *link, const char *fault, gboolean lasting);
