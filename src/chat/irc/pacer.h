/* Sends at the server's own pace: a volley of a few lines and a PING, and then nothing until the
 * PONG. A server disconnects a client for the lines that pile up unread, and so few never do. The
 * PONG also shows that each line was carried out, or that its refusal has come. */
#pragma once

#include "chat/irc/message.h"

enum {
    IRC_VOLLEY_LINES = 5,
    /* With the PING, this is within ircu's 1,024 bytes of unread input. */
    IRC_VOLLEY_BYTES = 900,
};

typedef struct IrcSession IrcSession;

/* Something that may have lines to send. */
typedef struct {
    /* Sends one volley, and returns how many lines that had; 0 if it has none. */
    int (*fire)(IrcSession *session);
    /* The server has dealt with them. A message with a stamp before `live_since` was said before
     * that. May be NULL. */
    void (*land)(IrcSession *session, int64_t live_since);
} IrcSource;

typedef struct {
    guint serial;     /* Of the last PING. */
    gboolean waiting; /* For its PONG. */
    int64_t sent_tick;
    const IrcSource *source; /* Of that volley; NULL if it was a bare PING. */
    guint turn;
    int64_t debt; /* Against lines_per_minute, in sixtieths of a line. */
} IrcPacer;

/* Sends the next volley, if there is one and it may go. */
void irc_pacer_run(IrcSession *session);
/* Has the server show that the link is alive, unless it has been asked to already. */
void irc_pacer_hark(IrcSession *session);
void irc_pacer_take_pong(IrcSession *session, const IrcMessage *message);
void irc_pacer_tick(IrcSession *session);
