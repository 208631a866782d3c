#include "chat/xmpp/stream/link.h"

#include <poll.h>
#include <string.h>

#include "base/log.h"
#include "chat/xmpp/stream/connector.h"

enum {
    /* The most that a TLS record holds. One call of libstrophe may write no more than a record. */
    RECORD_BYTES = 16384,
    CALLS_PER_TURN = 64,
};

struct Link {
    const Options *options;
    const LinkHandler *handler;
    void *data;
    Connector *connector;
    Connection *connection;
    GSource *source;
    gpointer watch;
    GIOCondition watched;
    int calls_owed; /* How often libstrophe must still be called, even if the socket is idle. */
    gboolean has_warned;
};

typedef struct {
    GSource source;
    Link *link;
} LinkSource;

/* Calls libstrophe once, and returns the socket's poll() events.
 *
 * libstrophe reads 4 kB a call, so the rest of a TLS record can wait inside the TLS library while
 * the socket looks idle. Only a call that reads nothing shows that no such rest is left. */
static short step(Link *link)
{
    struct pollfd socket = {link->connection->fd, POLLIN | POLLOUT, 0};

    link->calls_owed--;

    gboolean has_read = connection_run(link->connection, 0);
    poll(&socket, 1, 0);
    if (has_read || (socket.revents & ~POLLOUT) != 0)
        link->calls_owed = MAX(link->calls_owed, 1);
    return socket.revents;
}

/* Calls libstrophe until it has nothing left to do, or has had its share of this loop turn. */
static void pump(Link *link)
{
    Connection *connection = link->connection;
    short events = POLLOUT;

    link->calls_owed = MAX(link->calls_owed, 1);
    for (int calls = 0; calls < CALLS_PER_TURN && link->calls_owed > 0 && !connection->down;
         calls++)
        events = step(link);

    /* libstrophe's queue length leaves out a half-written stanza. So whenever the socket is full,
     * we wait for it to take more. */
    GIOCondition wanted = events & POLLOUT ? G_IO_IN : G_IO_IN | G_IO_OUT;
    if (!connection->down && (events & POLLOUT) &&
        xmpp_conn_send_queue_len(connection->strophe) > 0)
        link->calls_owed++;
    if (wanted != link->watched)
        g_source_modify_unix_fd(link->source, link->watch, wanted);
    link->watched = wanted;
}

/* Only the first skipped stanza is logged, since anyone can send them. */
static void warn_of_losses(Link *link)
{
    const XmlStream *stream = link->connection->stream;

    if (link->has_warned || stream == NULL || !xml_stream_has_passed_over(stream))
        return;
    link->has_warned = TRUE;
    log_warning("[%s] ignored a stanza that is too large or not well formed; others on this "
                "connection will not be logged",
                link->options->title);
}

static gboolean prepare(GSource *source, int *timeout)
{
    const Link *link = ((LinkSource *)source)->link;

    *timeout = -1;
    return link->calls_owed > 0 || link->connection->down;
}

static gboolean dispatch(GSource *source, GSourceFunc callback, gpointer data)
{
    Link *link = ((LinkSource *)source)->link;
    Connection *connection = link->connection;

    (void)callback;
    (void)data;
    pump(link);
    warn_of_losses(link);
    if (!connection->down)
        return G_SOURCE_CONTINUE;

    g_autofree char *fault =
        g_strdup(connection->fault != NULL ? connection->fault : "the connection was lost");
    link->handler->down(link->data, fault, connection->lasting);
    return G_SOURCE_REMOVE;
}

static int on_stanza(xmpp_conn_t *strophe, Stanza *stanza, void *data)
{
    Link *link = data;

    (void)strophe;
    if (!link->connection->down)
        link->handler->stanza(link->data, stanza);
    return 1;
}

static void on_connected(void *data, Connection *connection)
{
    static GSourceFuncs funcs = {.prepare = prepare, .dispatch = dispatch};
    Link *link = data;

    g_clear_pointer(&link->connector, connector_free);
    link->connection = connection;
    connection->down = !connection->up;
    if (connection->down) {
        g_autofree char *fault = g_strdup(connection->fault);
        link->handler->down(link->data, fault, connection->lasting);
        return;
    }

    xmpp_handler_add(connection->strophe, on_stanza, NULL, NULL, NULL, link);
    link->source = g_source_new(&funcs, sizeof(LinkSource));
    ((LinkSource *)link->source)->link = link;
    link->watched = G_IO_IN;
    link->watch = g_source_add_unix_fd(link->source, connection->fd, link->watched);
    /* The login's last TLS record may hold more than it has read. */
    link->calls_owed = 1;
    /* The source never recurses. Allowing it saves GLib from removing the socket from its poll set
     * around each dispatch. */
    g_source_set_can_recurse(link->source, TRUE);
    g_source_attach(link->source, NULL);
    link->handler->up(link->data);
}

Link *link_open(const Options *options, const char *resource, const LinkHandler *handler,
                void *data)
{
    Link *link = g_new0(Link, 1);

    link->options = options;
    link->handler = handler;
    link->data = data;
    link->connector = connector_start(options, resource, on_connected, link);
    return link;
}

void link_free(Link *link)
{
    if (link->connection != NULL && !link->connection->down) {
        link_send(link, "<presence type='unavailable'/></stream:stream>");
        link->connection->down = TRUE;
        connection_run(link->connection, 0);
    }
    if (link->source != NULL) {
        g_source_destroy(link->source);
        g_source_unref(link->source);
    }
    g_clear_pointer(&link->connector, connector_free);
    g_clear_pointer(&link->connection, connection_free);
    g_free(link);
}

void link_send(Link *link, const char *xml)
{
    gsize length = strlen(xml);

    if (link->connection->down)
        return;
    xmpp_send_raw(link->connection->strophe, xml, length);
    link->calls_owed = MAX(link->calls_owed, 1) + (int)(length / RECORD_BYTES);
}

void link_abandon(Link *link, const char *fault)
{
    if (link->connection->fault == NULL)
        link->connection->fault = g_strdup(fault);
    link->connection->down = TRUE;
}
