/* Finds the server and logs in. libstrophe blocks while it does so, so this runs on a thread. */
#pragma once

#include <strophe.h>

#include "chat/xmpp/expat_guard.h"
#include "chat/xmpp/options.h"

/* A connection. It belongs to the dialling thread until that reports, and then to the main one. */
typedef struct {
    xmpp_log_t log;
    xmpp_ctx_t *context;
    xmpp_conn_t *connection;
    XmlStream *stream;
    int fd; /* A duplicate, since libstrophe closes its own without warning. */
    gboolean up;
    gboolean down;
    char *fault;      /* Why it is down, and what to do about it. */
    gboolean lasting; /* Trying again soon will not help. */
} Wire;

/* One turn of the library, which may leave the wire down. */
void wire_run(Wire *wire, unsigned long milliseconds);
void wire_free(Wire *wire);

typedef struct Dial Dial;

/* Called on the main loop with a wire that is up, or down with a fault. The callee owns the wire.
 */
typedef void DialDone(void *data, Wire *wire);

/* `options` must outlive the dial. */
Dial *dial_start(const Options *options, const char *resource, DialDone *done, void *data);

/* Gives up if it has not reported yet. May be called from the callback. */
void dial_free(Dial *dial);
