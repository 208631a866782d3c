#include "chat/irc/link.h"

#include <gio/gio.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>

#include "chat/irc/message.h"

enum {
    READ_BYTES = 16384,
    /* The pacer keeps far below this. Only answers to a server that does not read can reach it. */
    UNSENT_BYTES_MAX = 65536,
};

/* Counted, since GIO reports on a cancelled operation after the link's owner has let go. */
struct IrcLink {
    const IrcOptions *options;
    const IrcLinkHandler *handler;
    void *data;
    GCancellable *cancellable;
    GSocketConnection *socket;
    GIOStream *stream;            /* The socket, or TLS on it. */
    GTlsCertificateFlags defects; /* Of the certificate that was refused. */
    GSource *reader;
    GSource *writer;
    GString *partial; /* The start of a line. */
    gboolean overlong;
    GString *unsent;
    guint timer; /* The deadline for connecting, and later the call of down(). */
    char *fault;
    gboolean lasting;
};

static void clear(gpointer data)
{
    IrcLink *link = data;

    g_clear_object(&link->stream);
    g_clear_object(&link->socket);
    g_object_unref(link->cancellable);
    g_string_free(link->partial, TRUE);
    g_string_free(link->unsent, TRUE);
    g_free(link->fault);
}

static void release(IrcLink *link)
{
    g_rc_box_release_full(link, clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IrcLink, release)

static void drop_source(GSource **source)
{
    if (*source != NULL)
        g_source_destroy(*source);
    g_clear_pointer(source, g_source_unref);
}

static void stop(IrcLink *link)
{
    g_cancellable_cancel(link->cancellable);
    g_clear_handle_id(&link->timer, g_source_remove);
    drop_source(&link->reader);
    drop_source(&link->writer);
}

static gboolean is_stopped(const IrcLink *link)
{
    return g_cancellable_is_cancelled(link->cancellable);
}

static gboolean on_down(gpointer data)
{
    g_autoptr(IrcLink) link = g_rc_box_acquire(data);

    link->timer = 0;
    link->handler->down(link->data, link->fault, link->lasting);
    return G_SOURCE_REMOVE;
}

void irc_link_abandon(IrcLink *link, const char *fault, gboolean lasting)
{
    if (is_stopped(link))
        return;
    stop(link);
    link->fault = g_strdup(fault);
    link->lasting = lasting;
    link->timer = g_idle_add_full(G_PRIORITY_DEFAULT, on_down, link, NULL);
}

G_GNUC_PRINTF(3, 4)
static void fail(IrcLink *link, gboolean lasting, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    irc_link_abandon(link, fault, lasting);
}

static void take_bytes(IrcLink *link, const char *at, const char *end)
{
    GString *line = link->partial;

    for (; at < end && !is_stopped(link); at++) {
        if (*at == '\r' || *at == '\n') {
            if (line->len > 0 && !link->overlong)
                link->handler->line(link->data, line->str, line->len);
            g_string_truncate(line, 0);
            link->overlong = FALSE;
        } else if (line->len < IRC_TAGGED_LINE_BYTES) {
            g_string_append_c(line, *at);
        } else {
            link->overlong = TRUE;
        }
    }
}

static gboolean would_block(const GError *error)
{
    return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK);
}

/* How a link dies varies from one try to the next, and the log should not. */
static void lose(IrcLink *link)
{
    fail(link, FALSE, "the connection was lost%s",
         link->options->tls ? "" : "; if the port needs TLS, set tls = yes");
}

static gboolean on_readable(GObject *stream, gpointer data)
{
    char bytes[READ_BYTES];
    g_autoptr(GError) error = NULL;
    gssize count = g_pollable_input_stream_read_nonblocking(G_POLLABLE_INPUT_STREAM(stream), bytes,
                                                            sizeof bytes, NULL, &error);

    if (count > 0)
        take_bytes(data, bytes, bytes + count);
    else if (!would_block(error))
        lose(data);
    return G_SOURCE_CONTINUE;
}

static GPollableOutputStream *output(const IrcLink *link)
{
    return G_POLLABLE_OUTPUT_STREAM(g_io_stream_get_output_stream(link->stream));
}

static gboolean write_some(IrcLink *link)
{
    g_autoptr(GError) error = NULL;
    gssize count = g_pollable_output_stream_write_nonblocking(output(link), link->unsent->str,
                                                              link->unsent->len, NULL, &error);

    if (count > 0)
        g_string_erase(link->unsent, 0, count);
    return count > 0 || would_block(error);
}

/* A failure is left to the reader, which may yet find the server's reason. */
static gboolean on_writable(GObject *stream, gpointer data)
{
    IrcLink *link = data;

    (void)stream;
    if (!write_some(link) || link->unsent->len == 0)
        drop_source(&link->writer);
    return G_SOURCE_CONTINUE;
}

static GSource *watch(GSource *source, GPollableSourceFunc callback, IrcLink *link)
{
    g_source_set_callback(source, G_SOURCE_FUNC(callback), link, NULL);
    g_source_attach(source, NULL);
    return source;
}

void irc_link_send(IrcLink *link, const char *line)
{
    if (link->reader == NULL)
        return;
    g_string_append_printf(link->unsent, "%s\r\n", line);
    if (link->unsent->len > UNSENT_BYTES_MAX)
        fail(link, FALSE, "the server has stopped reading");
    else if (link->writer == NULL)
        link->writer =
            watch(g_pollable_output_stream_create_source(output(link), NULL), on_writable, link);
}

static void come_up(IrcLink *link)
{
    GPollableInputStream *input =
        G_POLLABLE_INPUT_STREAM(g_io_stream_get_input_stream(link->stream));

    g_clear_handle_id(&link->timer, g_source_remove);
    link->reader = watch(g_pollable_input_stream_create_source(input, NULL), on_readable, link);
    link->handler->up(link->data);
}

/* Called for a certificate that the system's authorities do not vouch for. */
static gboolean on_certificate(GTlsConnection *tls, GTlsCertificate *chain,
                               GTlsCertificateFlags defects, gpointer data)
{
    IrcLink *link = data;

    if (is_stopped(link))
        return FALSE;

    const char *file = link->options->ca_file;
    g_autoptr(GTlsDatabase) own = file != NULL ? g_tls_file_database_new(file, NULL) : NULL;
    if (own != NULL && (defects & G_TLS_CERTIFICATE_UNKNOWN_CA))
        defects = g_tls_database_verify_chain(
            own, chain, G_TLS_DATABASE_PURPOSE_AUTHENTICATE_SERVER,
            g_tls_client_connection_get_server_identity(G_TLS_CLIENT_CONNECTION(tls)), NULL,
            G_TLS_DATABASE_VERIFY_NONE, NULL, NULL);
    link->defects = defects;
    return defects == 0;
}

static const char *describe(GTlsCertificateFlags defects)
{
    if (defects & G_TLS_CERTIFICATE_UNKNOWN_CA)
        return "is not from a trusted authority; if you trust its issuer, name that in ca_file";
    if (defects & G_TLS_CERTIFICATE_BAD_IDENTITY)
        return "is for another name; set host to a name that it has";
    if (defects & (G_TLS_CERTIFICATE_EXPIRED | G_TLS_CERTIFICATE_NOT_ACTIVATED))
        return "has expired or is not valid yet; check this machine's clock, or have it renewed";
    return "is revoked, weak or malformed; have it replaced";
}

static void on_handshake(GObject *tls, GAsyncResult *result, gpointer data)
{
    g_autoptr(IrcLink) link = data;
    g_autoptr(GError) error = NULL;
    gboolean secure = g_tls_connection_handshake_finish(G_TLS_CONNECTION(tls), result, &error);

    if (is_stopped(link))
        return;
    if (secure)
        come_up(link);
    else if (link->defects != 0)
        fail(link, TRUE, "the certificate of %s %s", link->options->host, describe(link->defects));
    else
        fail(link, FALSE, "no TLS with %s port %u (%s); check that the port is one for TLS",
             link->options->host, link->options->port, error->message);
}

/* The file is read for each connection, so that it can be renewed without a restart. */
static gboolean show_own_certificate(IrcLink *link)
{
    const char *file = link->options->certificate_file;
    g_autoptr(GError) error = NULL;
    g_autoptr(GTlsCertificate) own = g_tls_certificate_new_from_files(file, file, &error);

    if (own == NULL)
        fail(link, TRUE,
             "cannot use %s (%s); certificate_file must hold a certificate and its key, as PEM "
             "with no passphrase",
             file, error->message);
    else
        g_tls_connection_set_certificate(G_TLS_CONNECTION(link->stream), own);
    return own != NULL;
}

static void start_tls(IrcLink *link)
{
    g_autoptr(GSocketConnectable) name = g_network_address_new(link->options->host, 0);
    g_autoptr(GError) error = NULL;

    link->stream = g_tls_client_connection_new(G_IO_STREAM(link->socket), name, &error);
    if (link->stream == NULL) {
        fail(link, TRUE, "cannot use TLS: %s", error->message);
        return;
    }
    if (link->options->certificate_file != NULL && !show_own_certificate(link))
        return;
    g_signal_connect(link->stream, "accept-certificate", G_CALLBACK(on_certificate), link);
    g_tls_connection_handshake_async(G_TLS_CONNECTION(link->stream), G_PRIORITY_DEFAULT,
                                     link->cancellable, on_handshake, g_rc_box_acquire(link));
}

static void on_connected(GObject *client, GAsyncResult *result, gpointer data)
{
    g_autoptr(IrcLink) link = data;
    g_autoptr(GError) error = NULL;

    link->socket = g_socket_client_connect_finish(G_SOCKET_CLIENT(client), result, &error);
    if (is_stopped(link))
        return;
    if (link->socket == NULL) {
        fail(link, FALSE, "cannot reach %s port %u (%s); check host and port", link->options->host,
             link->options->port, error->message);
        return;
    }
    g_socket_set_option(g_socket_connection_get_socket(link->socket), IPPROTO_TCP, TCP_NODELAY, 1,
                        NULL);
    if (link->options->tls) {
        start_tls(link);
    } else {
        link->stream = G_IO_STREAM(g_object_ref(link->socket));
        come_up(link);
    }
}

static gboolean on_deadline(gpointer data)
{
    IrcLink *link = data;

    link->timer = 0;
    fail(link, FALSE, "no %s from %s port %u in %d s; check host and port",
         link->socket != NULL ? "TLS handshake" : "answer", link->options->host,
         link->options->port, link->options->timeout_seconds);
    return G_SOURCE_REMOVE;
}

IrcLink *irc_link_open(const IrcOptions *options, const IrcLinkHandler *handler, void *data)
{
    IrcLink *link = g_rc_box_new(IrcLink);

    *link = (IrcLink){.options = options,
                      .handler = handler,
                      .data = data,
                      .cancellable = g_cancellable_new(),
                      .partial = g_string_new(NULL),
                      .unsent = g_string_new(NULL)};
    if (options->tls && !g_tls_backend_supports_tls(g_tls_backend_get_default())) {
        fail(link, TRUE, "GIO has no TLS module; install glib-networking, and restart");
        return link;
    }

    g_autoptr(GSocketClient) client = g_socket_client_new();
    g_autoptr(GSocketConnectable) address = g_network_address_new(options->host, options->port);
    /* A desktop's proxy settings are not the daemon's. */
    g_socket_client_set_enable_proxy(client, FALSE);
    g_socket_client_connect_async(client, address, link->cancellable, on_connected,
                                  g_rc_box_acquire(link));
    link->timer = g_timeout_add(1000 * (guint)options->timeout_seconds, on_deadline, link);
    return link;
}

void irc_link_free(IrcLink *link)
{
    if (link->reader != NULL && link->unsent->len > 0)
        write_some(link);
    stop(link);
    /* Or closing TLS would wait for a server that does not read. */
    if (link->socket != NULL)
        g_socket_shutdown(g_socket_connection_get_socket(link->socket), TRUE, TRUE, NULL);
    release(link);
}
