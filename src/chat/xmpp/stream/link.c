#include "chat/xmpp/stream/link.h"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>

#include "base/log.h"
#include "chat/xmpp/stream/connector.h"

enum {
    /* libstrophe reads 4 kB a call, and a TLS record holds up to 16 kB. No call shows what is left
     * of one, so a large record is known to be drained only after this many calls. */
    QUIET_CALLS = 4,
    READ_BYTES = 4096,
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
    int calls_owed;
    uint64_t received;     /* Bytes, as the kernel counts them. */
    uint64_t record_start; /* No unfinished TLS record began before this count. */
    gboolean was_readable;
    gboolean got_stanza;
    gboolean has_warned;
};

typedef struct {
    GSource source;
    Link *link;
} LinkSource;

static uint64_t count_received(const Link *link)
{
    struct tcp_info info = {0};
    socklen_t size = sizeof info;

    getsockopt(link->connection->fd, IPPROTO_TCP, TCP_INFO, &info, &size);
    return info.tcpi_bytes_received;
}

/* One call of the library, and what it leaves to do. Returns the socket's poll() events. */
static short step(Link *link)
{
    struct pollfd socket = {link->connection->fd, POLLIN | POLLOUT, 0};
    uint64_t before = link->received;

    link->calls_owed--;
    link->got_stanza = FALSE;
    connection_run(link->connection, 0);
    link->received = count_received(link);
    poll(&socket, 1, 0);

    gboolean readable = (socket.revents & ~POLLOUT) != 0;
    gboolean only_small_records = link->received - link->record_start < READ_BYTES;
    if (!only_small_records && (link->received != before || link->was_readable))
        link->calls_owed = MAX(link->calls_owed, QUIET_CALLS);
    if (readable)
        link->calls_owed = MAX(link->calls_owed, 1);
    /* The library reads one record at a time, so after a stanza none is half read. */
    if (!readable && link->got_stanza)
        link->record_start = link->received;
    link->was_readable = readable;
    return socket.revents;
}

static void pump(Link *link)
{
    Connection *connection = link->connection;
    short events = POLLOUT;

    link->calls_owed = MAX(link->calls_owed, 1);
    for (int calls = 0; calls < CALLS_PER_TURN && link->calls_owed > 0 && !connection->down;
         calls++)
        events = step(link);

    /* A half-written stanza does not show in the library's queue length either. */
    GIOCondition wanted = events & POLLOUT ? G_IO_IN : G_IO_IN | G_IO_OUT;
    if (!connection->down && (events & POLLOUT) &&
        xmpp_conn_send_queue_len(connection->strophe) > 0)
        link->calls_owed++;
    if (wanted != link->watched)
        g_source_modify_unix_fd(link->source, link->watch, wanted);
    link->watched = wanted;
}

/* Once, since anyone can send them. */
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
    link->got_stanza = TRUE;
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
    link->calls_owed = QUIET_CALLS;
    /* It never does recurse; this spares GLib unwatching the socket around each dispatch. */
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
