#include "chat/xmpp/stream/connector.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "chat/xmpp/jid.h"
#include "chat/xmpp/stanza.h"
#include "chat/xmpp/stream/sasl.h"

enum {
    DEFAULT_PORT = 5222,
    STEP_MS = 200,
};

struct Connector {
    const Options *options;
    char *full_jid;
    ConnectorDone *done;
    void *data;
    GThread *thread;
    GCancellable *cancellable;
    GSource *report;
    guint deadline;
    SaslProgress sasl; /* Of the login under way. */

    GMutex lock; /* Guards which socket `connection` has. */
    Connection *connection;
};

/* The connector that this thread works for. Two of libstrophe's callbacks take no user data. */
static _Thread_local Connector *this_connector;

/* Only the first fault is kept, since later ones follow from it. */
G_GNUC_PRINTF(3, 4)
static void set_fault(Connection *connection, gboolean lasting, const char *format, ...)
{
    va_list arguments;

    if (connection->fault != NULL)
        return;
    va_start(arguments, format);
    connection->fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    connection->lasting = lasting;
}

/* Only libstrophe's log tells why a login failed. That log also holds the password, so no line of
 * it is kept or shown. */
static void on_log(void *data, xmpp_log_level_t level, const char *area, const char *message)
{
    (void)area;
    sasl_note(&this_connector->sasl, message);
    if (level == XMPP_LEVEL_ERROR && g_str_has_prefix(message, "TLS is not supported"))
        set_fault(data, TRUE,
                  "the server offers no TLS, so the password was not sent; give it a certificate");
}

static void clear_fault(Connection *connection)
{
    g_clear_pointer(&connection->fault, g_free);
    connection->lasting = FALSE;
}

/* This explains more than the stream error with which a server may follow it. */
static void set_login_fault(Connection *connection, SaslVerdict verdict, const char *jid)
{
    if (verdict != SASL_NO_FAULT)
        clear_fault(connection);
    if (verdict == SASL_REFUSED)
        set_fault(connection, TRUE,
                  "the server refused the password for %s; check jid and password, and that the "
                  "account exists",
                  jid);
    else if (verdict == SASL_BUSY)
        set_fault(connection, FALSE, "the server cannot check passwords just now");
    else if (verdict == SASL_DISABLED)
        set_fault(connection, TRUE,
                  "%s is disabled, or its password has expired; ask the server's admin", jid);
    else if (verdict == SASL_NO_MECHANISM)
        set_fault(connection, TRUE,
                  "the server offers no login by password; allow SCRAM or PLAIN there");
}

static int on_bad_certificate(const xmpp_tlscert_t *certificate, const char *reason)
{
    (void)certificate;
    set_fault(
        this_connector->connection, FALSE,
        "the certificate of %s is not trusted (%s); install a valid one on the server, or set "
        "ca_file to the authority that signed it",
        jid_domain(this_connector->options->jid), reason);
    return 0;
}

static int on_socket(xmpp_conn_t *strophe, void *socket)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&this_connector->lock);
    Connection *connection = this_connector->connection;
    int fd = *(int *)socket;

    (void)strophe;
    fcntl(fd, F_SETFD, FD_CLOEXEC);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (connection->fd >= 0)
        close(connection->fd);
    connection->fd = fcntl(fd, F_DUPFD_CLOEXEC, 0);
    return connection->fd >= 0 ? 0 : -1;
}

static void on_connection(xmpp_conn_t *strophe, xmpp_conn_event_t event, int error,
                          xmpp_stream_error_t *stream_error, void *data)
{
    Connection *connection = data;

    (void)strophe;
    (void)error;
    connection->up = event == XMPP_CONN_CONNECT;
    connection->down = !connection->up;
    if (connection->up || stream_error == NULL)
        return;

    Stanza *condition = stanza_child(stream_error->stanza, NULL, NULL);
    if (stream_error->type == XMPP_SE_HOST_UNKNOWN)
        set_fault(connection, TRUE, "the server does not serve that domain; check jid and host");
    else if (stream_error->type == XMPP_SE_CONFLICT)
        set_fault(connection, TRUE,
                  "another login took this one's place; is a copy of this bot running?");
    else
        set_fault(connection, FALSE, "the server ended the stream (%s)",
                  condition != NULL ? xmpp_stanza_get_name(condition) : "no reason given");
}

gboolean connection_run(Connection *connection, unsigned long milliseconds)
{
    GuardResult result = expat_guard_run(&connection->stream, connection->context, milliseconds);

    if (result == GUARD_BROKEN) {
        set_fault(connection, FALSE, "what the server sends is not XMPP; check host and port");
        connection->down = TRUE;
    }
    return result == GUARD_READ_BYTES;
}

static void hang_up(Connection *connection)
{
    /* Otherwise the library would wait for the server's part in closing TLS. */
    if (connection->fd >= 0)
        shutdown(connection->fd, SHUT_RDWR);
    g_clear_pointer(&connection->strophe, xmpp_conn_release);
    g_clear_pointer(&connection->stream, xml_stream_free);
}

void connection_free(Connection *connection)
{
    hang_up(connection);
    xmpp_ctx_free(connection->context);
    if (connection->fd >= 0)
        close(connection->fd);
    g_free(connection->fault);
    g_free(connection);
}

/* Whether the address gave an answer, good or bad. */
static gboolean log_in(Connector *connector, const char *host, guint16 port, const char *password)
{
    Connection *connection = connector->connection;

    hang_up(connection);
    clear_fault(connection);
    connector->sasl = (SaslProgress){0};
    connection->down = FALSE;
    connection->strophe = xmpp_conn_new(connection->context);
    /* Stream management is off, because in libstrophe 0.12 it loses and repeats stanzas. Missed
     * messages are fetched from the archive instead. */
    xmpp_conn_set_flags(connection->strophe,
                        XMPP_CONN_FLAG_MANDATORY_TLS | XMPP_CONN_FLAG_DISABLE_SM);
    xmpp_conn_set_jid(connection->strophe, connector->full_jid);
    xmpp_conn_set_pass(connection->strophe, password);
    xmpp_conn_set_certfail_handler(connection->strophe, on_bad_certificate);
    xmpp_conn_set_sockopt_callback(connection->strophe, on_socket);
    if (connector->options->ca_file != NULL)
        xmpp_conn_set_cafile(connection->strophe, connector->options->ca_file);

    if (xmpp_connect_client(connection->strophe, host, port, on_connection, connection) != XMPP_EOK)
        return FALSE;
    while (!connection->up && !connection->down &&
           !g_cancellable_is_cancelled(connector->cancellable))
        connection_run(connection, STEP_MS);
    if (connection->up)
        clear_fault(connection);
    else
        set_login_fault(connection, sasl_verdict(&connector->sasl), connector->options->jid);
    return connection->up || connection->fault != NULL ||
           g_cancellable_is_cancelled(connector->cancellable);
}

/* SCRAM needs the prepared password, which libstrophe does not make. But a server that hands PLAIN
 * on to a directory may know the password only as it is written. */
static gboolean try_address(Connector *connector, GInetAddress *address, guint16 port)
{
    g_autofree char *host = g_inet_address_to_string(address);
    const char *written = connector->options->password;
    g_autofree char *prepared = sasl_prepare(written);
    gboolean answered = log_in(connector, host, port, prepared);

    if (sasl_verdict(&connector->sasl) == SASL_REFUSED && strcmp(prepared, written) != 0)
        return log_in(connector, host, port, written);
    return answered;
}

/* Tries each of the host's addresses. libstrophe would give up after the first that refuses. */
static gboolean try_host(Connector *connector, GResolver *resolver, const char *host, guint16 port,
                         char **why)
{
    g_autoptr(GError) error = NULL;
    GList *addresses = g_resolver_lookup_by_name(resolver, host, connector->cancellable, &error);
    gboolean answered = FALSE;

    for (GList *address = addresses; address != NULL && !answered; address = address->next)
        answered = try_address(connector, address->data, port);
    g_free(*why);
    *why = error != NULL ? g_strdup(error->message)
                         : g_strdup_printf("no XMPP login at %s port %d", host, port);
    g_resolver_free_addresses(addresses);
    return answered;
}

static void try_all(Connector *connector)
{
    g_autoptr(GResolver) resolver = g_resolver_get_default();
    const Options *options = connector->options;
    const char *domain = jid_domain(options->jid);
    g_autofree char *why = NULL;
    GList *targets = NULL;

    if (options->host == NULL && options->port == 0 && strcmp(domain, "localhost") != 0)
        targets = g_resolver_lookup_service(resolver, "xmpp-client", "tcp", domain,
                                            connector->cancellable, NULL);
    if (targets == NULL)
        try_host(connector, resolver, options->host != NULL ? options->host : domain,
                 (guint16)(options->port != 0 ? options->port : DEFAULT_PORT), &why);
    for (GList *target = targets; target != NULL; target = target->next) {
        if (try_host(connector, resolver, g_srv_target_get_hostname(target->data),
                     g_srv_target_get_port(target->data), &why))
            break;
    }
    g_resolver_free_targets(targets);

    if (g_cancellable_is_cancelled(connector->cancellable)) {
        connector->connection->up = FALSE;
        set_fault(connector->connection, FALSE, "the login timed out after %u s",
                  options->timeout_seconds);
    } else if (!connector->connection->up) {
        set_fault(connector->connection, FALSE,
                  "%s; check host and port, and that the server is running", why);
    }
}

static gpointer run(gpointer data)
{
    this_connector = data;
    try_all(this_connector);
    this_connector->connection->log.handler = NULL;
    g_source_attach(this_connector->report, NULL);
    return NULL;
}

static void interrupt(Connector *connector)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&connector->lock);

    g_cancellable_cancel(connector->cancellable);
    /* The only way out of a TLS handshake with a server that has fallen silent. */
    if (connector->connection->fd >= 0)
        shutdown(connector->connection->fd, SHUT_RDWR);
}

static gboolean on_deadline(gpointer data)
{
    Connector *connector = data;

    connector->deadline = 0;
    interrupt(connector);
    return G_SOURCE_REMOVE;
}

static gboolean on_report(gpointer data)
{
    Connector *connector = data;

    g_clear_handle_id(&connector->deadline, g_source_remove);
    g_thread_join(g_steal_pointer(&connector->thread));
    connector->done(connector->data, g_steal_pointer(&connector->connection));
    return G_SOURCE_REMOVE;
}

Connector *connector_start(const Options *options, const char *resource, ConnectorDone *done,
                           void *data)
{
    static gsize library_is_ready;
    Connector *connector = g_new0(Connector, 1);

    if (g_once_init_enter(&library_is_ready)) {
        xmpp_initialize();
        /* The config check refuses an [xmpp] section otherwise. */
        if (!expat_guard_works())
            g_error("libstrophe bypasses the XML filter");
        g_once_init_leave(&library_is_ready, 1);
    }
    connector->options = options;
    connector->full_jid = g_strconcat(options->jid, "/", resource, NULL);
    connector->done = done;
    connector->data = data;
    connector->cancellable = g_cancellable_new();
    connector->deadline = g_timeout_add(options->timeout_seconds * 1000, on_deadline, connector);
    connector->report = g_timeout_source_new(0);
    g_source_set_callback(connector->report, on_report, connector, NULL);
    g_mutex_init(&connector->lock);

    connector->connection = g_new0(Connection, 1);
    connector->connection->fd = -1;
    connector->connection->log = (xmpp_log_t){on_log, connector->connection};
    connector->connection->context = xmpp_ctx_new(NULL, &connector->connection->log);
    connector->thread = g_thread_new("xmpp-connect", run, connector);
    return connector;
}

void connector_free(Connector *connector)
{
    if (connector->thread != NULL) {
        interrupt(connector);
        g_thread_join(connector->thread);
        connection_free(connector->connection);
    }
    g_clear_handle_id(&connector->deadline, g_source_remove);
    g_source_destroy(connector->report);
    g_source_unref(connector->report);
    g_object_unref(connector->cancellable);
    g_mutex_clear(&connector->lock);
    g_free(connector->full_jid);
    g_free(connector);
}
