/* Finds the server and logs in. libstrophe blocks while it does so, so this runs on a thread. */
#pragma once

#include <strophe.h>

#include "chat/xmpp/options.h"
#include "chat/xmpp/stream/expat_guard.h"

/* It belongs to the connector's thread until the login has ended, and then to the main thread. */
typedef struct {
    xmpp_log_t log;
    xmpp_ctx_t *context;
    xmpp_conn_t *strophe;
    XmlStream *stream;
    int fd;        /* A duplicate of the socket, since libstrophe closes its own without warning. */
    gboolean up;   /* Logged in. */
    gboolean down; /* Failed or closed. Neither is set during the login. */
    char *fault;   /* Why it is down, and what to do about it. */
    gboolean lasting; /* Trying again soon will not help. */
} Connection;

/* Runs libstrophe's loop once, which may leave the connection down. Returns whether it read
 * any part of the stream. */
gboolean connection_run(Connection *connection, unsigned long milliseconds);
void connection_free(Connection *connection);

typedef struct Connector Connector;

/* Called on the main loop, with a connection that is up or else down with a fault. The callee owns
 * the connection. */
typedef void ConnectorDone(void *data, Connection *connection);

/* `options` must outlive the connector. */
Connector *connector_start(const Options *options, const char *resource, ConnectorDone *done,
                           void *data);

/* Cancels the login if that is still under way. May be called from the callback. */
void connector_free(Connector *connector);
