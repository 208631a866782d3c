#include "chat/irc/connection.h"

#include "base/backoff.h"
#include "base/log.h"
#include "chat/irc/link.h"

enum {
    STEADY_SECONDS = 30
};

typedef struct {
    IrcWire wire; /* First, so that the wire's address is the connection's. */
    IrcSession *session;
    IrcLink *link; /* NULL between attempts. */
    guint ticker;
    guint retry;
    Backoff reconnect;
    char *fault;
} Connection;

static void send_line(IrcWire *wire, const char *line)
{
    irc_link_send(((Connection *)wire)->link, line);
}

static void abandon(IrcWire *wire, const char *fault, gboolean lasting)
{
    irc_link_abandon(((Connection *)wire)->link, fault, lasting);
}

static void connection_free(IrcWire *wire)
{
    Connection *connection = (Connection *)wire;

    g_clear_pointer(&connection->link, irc_link_free);
    g_clear_handle_id(&connection->retry, g_source_remove);
    g_source_remove(connection->ticker);
    g_free(connection->fault);
    g_free(connection);
}

static void on_up(void *connection)
{
    irc_session_begin(((Connection *)connection)->session);
}

static void on_line(void *connection, const char *bytes, gsize length)
{
    irc_session_take(((Connection *)connection)->session, bytes, length);
}

static gboolean on_retry(gpointer data);

static void on_down(void *data, const char *fault, gboolean lasting)
{
    Connection *connection = data;
    IrcSession *session = connection->session;
    gboolean was_online = session->phase == IRC_ONLINE;
    gboolean was_steady = was_online && session->ticks - session->login.began_tick > STEADY_SECONDS;
    guint wait =
        backoff_reconnect(&connection->reconnect, session->context.world, was_steady, lasting);

    if ((log_is_news(&connection->fault, fault) || was_online) && !session->quiet)
        log_error("[%s] %s (will keep trying)", session->options.title, fault);
    irc_session_end(session);
    g_clear_pointer(&connection->link, irc_link_free);
    connection->retry = g_timeout_add(wait, on_retry, connection);
}

static gboolean on_retry(gpointer data)
{
    static const IrcLinkHandler handler = {on_up, on_line, on_down};
    Connection *connection = data;

    connection->retry = 0;
    connection->link = irc_link_open(&connection->session->options, &handler, connection);
    return G_SOURCE_REMOVE;
}

static gboolean on_tick(gpointer session)
{
    irc_session_tick(session);
    return G_SOURCE_CONTINUE;
}

IrcSession *irc_connection_open(const ConfigSection *section, const ChatContext *context)
{
    Connection *connection = g_new0(Connection, 1);

    connection->wire = (IrcWire){send_line, abandon, connection_free};
    connection->session = irc_session_new(section, context, &connection->wire);
    connection->ticker = g_timeout_add_seconds(1, on_tick, connection->session);
    on_retry(connection);
    return connection->session;
}

const char *irc_connection_fault(const IrcSession *session)
{
    return ((const Connection *)session->wire)->fault;
}
