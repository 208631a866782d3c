#include "chat/xmpp/dial.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/log.h"
#include "chat/xmpp/jid.h"
#include "chat/xmpp/stanza.h"

enum {
    DEFAULT_PORT = 5222,
    STEP_MS = 200,
};

struct Dial {
    const Options *options;
    char *full_jid;
    DialDone *done;
    void *data;
    GThread *thread;
    GCancellable *cancellable;
    GSource *report;
    guint deadline;

    GMutex lock; /* Guards which socket `wire` has. */
    Wire *wire;
};

/* Two of libstrophe's callbacks take no user data. */
static _Thread_local Dial *this_dial;

G_GNUC_PRINTF(3, 4)
static void blame(Wire *wire, gboolean lasting, const char *format, ...)
{
    va_list arguments;

    if (wire->fault != NULL)
        return;
    va_start(arguments, format);
    wire->fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    wire->lasting = lasting;
}

/* Only the library's log tells why a login failed. It holds the password too, so none is kept. */
static void on_log(void *data, xmpp_log_level_t level, const char *area, const char *message)
{
    (void)area;
    if (g_str_has_prefix(message, "RECV: <failure") && strstr(message, "temporary-auth") != NULL)
        blame(data, FALSE, "the server cannot check passwords just now");
    else if (g_str_has_prefix(message, "SASL ") && g_str_has_suffix(message, " auth failed"))
        blame(data, TRUE,
              "the server refused the password for %s; check jid and password, and that the "
              "account exists",
              this_dial->options->jid);
    else if (level == XMPP_LEVEL_ERROR && g_str_has_prefix(message, "TLS is not supported"))
        blame(data, TRUE,
              "the server offers no TLS, so the password was not sent; give it a certificate");
    else if (level == XMPP_LEVEL_ERROR && g_str_has_prefix(message, "Cannot authenticate"))
        blame(data, TRUE, "the server offers no login by password; allow SCRAM or PLAIN there");
}

static int on_bad_certificate(const xmpp_tlscert_t *certificate, const char *reason)
{
    (void)certificate;
    blame(this_dial->wire, FALSE,
          "the certificate of %s is not trusted (%s); install a valid one on the server, or set "
          "ca_file to the authority that signed it",
          jid_domain(this_dial->options->jid), reason);
    return 0;
}

static int on_socket(xmpp_conn_t *connection, void *socket)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&this_dial->lock);
    Wire *wire = this_dial->wire;
    int fd = *(int *)socket;

    (void)connection;
    fcntl(fd, F_SETFD, FD_CLOEXEC);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (wire->fd >= 0)
        close(wire->fd);
    wire->fd = fcntl(fd, F_DUPFD_CLOEXEC, 0);
    return wire->fd >= 0 ? 0 : -1;
}

static void on_connection(xmpp_conn_t *connection, xmpp_conn_event_t event, int error,
                          xmpp_stream_error_t *stream_error, void *data)
{
    Wire *wire = data;

    (void)connection;
    (void)error;
    wire->up = event == XMPP_CONN_CONNECT;
    wire->down = !wire->up;
    if (wire->up || stream_error == NULL)
        return;

    Stanza *condition = stanza_child(stream_error->stanza, NULL, NULL);
    if (stream_error->type == XMPP_SE_HOST_UNKNOWN)
        blame(wire, TRUE, "the server does not serve that domain; check jid and host");
    else if (stream_error->type == XMPP_SE_CONFLICT)
        blame(wire, TRUE, "another login took this one's place; is a copy of this bot running?");
    else
        blame(wire, FALSE, "the server ended the stream (%s)",
              condition != NULL ? xmpp_stanza_get_name(condition) : "no reason given");
}

void wire_run(Wire *wire, unsigned long milliseconds)
{
    if (expat_guard_run(&wire->stream, wire->context, milliseconds))
        return;
    blame(wire, FALSE, "what the server sends is not XMPP; check host and port");
    wire->down = TRUE;
}

static void hang_up(Wire *wire)
{
    /* Otherwise the library would wait for the server's part in closing TLS. */
    if (wire->fd >= 0)
        shutdown(wire->fd, SHUT_RDWR);
    g_clear_pointer(&wire->connection, xmpp_conn_release);
    g_clear_pointer(&wire->stream, xml_stream_free);
}

void wire_free(Wire *wire)
{
    hang_up(wire);
    xmpp_ctx_free(wire->context);
    if (wire->fd >= 0)
        close(wire->fd);
    g_free(wire->fault);
    g_free(wire);
}

/* Whether the address gave an answer, good or bad. */
static gboolean try_address(Dial *dial, GInetAddress *address, guint16 port)
{
    g_autofree char *host = g_inet_address_to_string(address);
    Wire *wire = dial->wire;

    hang_up(wire);
    wire->down = FALSE;
    wire->connection = xmpp_conn_new(wire->context);
    /* Stream management loses and repeats stanzas in libstrophe 0.12; the archive serves instead.
     */
    xmpp_conn_set_flags(wire->connection, XMPP_CONN_FLAG_MANDATORY_TLS | XMPP_CONN_FLAG_DISABLE_SM);
    xmpp_conn_set_jid(wire->connection, dial->full_jid);
    xmpp_conn_set_pass(wire->connection, dial->options->password);
    xmpp_conn_set_certfail_handler(wire->connection, on_bad_certificate);
    xmpp_conn_set_sockopt_callback(wire->connection, on_socket);
    if (dial->options->ca_file != NULL)
        xmpp_conn_set_cafile(wire->connection, dial->options->ca_file);

    if (xmpp_connect_client(wire->connection, host, port, on_connection, wire) != XMPP_EOK)
        return FALSE;
    while (!wire->up && !wire->down && !g_cancellable_is_cancelled(dial->cancellable))
        wire_run(wire, STEP_MS);
    if (wire->up)
        g_clear_pointer(&wire->fault, g_free);
    return wire->up || wire->fault != NULL || g_cancellable_is_cancelled(dial->cancellable);
}

/* libstrophe would give up after the first address that refuses. */
static gboolean try_host(Dial *dial, GResolver *resolver, const char *host, guint16 port,
                         char **why)
{
    g_autoptr(GError) error = NULL;
    GList *addresses = g_resolver_lookup_by_name(resolver, host, dial->cancellable, &error);
    gboolean answered = FALSE;

    for (GList *address = addresses; address != NULL && !answered; address = address->next)
        answered = try_address(dial, address->data, port);
    g_free(*why);
    *why = error != NULL ? g_strdup(error->message)
                         : g_strdup_printf("no XMPP login at %s port %d", host, port);
    g_resolver_free_addresses(addresses);
    return answered;
}

static void try_all(Dial *dial)
{
    g_autoptr(GResolver) resolver = g_resolver_get_default();
    const Options *options = dial->options;
    const char *domain = jid_domain(options->jid);
    g_autofree char *why = NULL;
    GList *targets = NULL;

    if (options->host == NULL && options->port == 0 && strcmp(domain, "localhost") != 0)
        targets = g_resolver_lookup_service(resolver, "xmpp-client", "tcp", domain,
                                            dial->cancellable, NULL);
    if (targets == NULL)
        try_host(dial, resolver, options->host != NULL ? options->host : domain,
                 (guint16)(options->port != 0 ? options->port : DEFAULT_PORT), &why);
    for (GList *target = targets; target != NULL; target = target->next) {
        if (try_host(dial, resolver, g_srv_target_get_hostname(target->data),
                     g_srv_target_get_port(target->data), &why))
            break;
    }
    g_resolver_free_targets(targets);

    if (g_cancellable_is_cancelled(dial->cancellable)) {
        dial->wire->up = FALSE;
        blame(dial->wire, FALSE, "the login timed out after %u s", options->timeout_seconds);
    } else if (!dial->wire->up) {
        blame(dial->wire, FALSE, "%s; check host and port, and that the server is running", why);
    }
}

static gpointer run(gpointer data)
{
    this_dial = data;
    try_all(this_dial);
    this_dial->wire->log.handler = NULL;
    g_source_attach(this_dial->report, NULL);
    return NULL;
}

static void interrupt(Dial *dial)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&dial->lock);

    g_cancellable_cancel(dial->cancellable);
    /* The only way out of a TLS handshake with a server that has fallen silent. */
    if (dial->wire->fd >= 0)
        shutdown(dial->wire->fd, SHUT_RDWR);
}

static gboolean on_deadline(gpointer data)
{
    Dial *dial = data;

    dial->deadline = 0;
    interrupt(dial);
    return G_SOURCE_REMOVE;
}

static gboolean on_report(gpointer data)
{
    Dial *dial = data;

    g_clear_handle_id(&dial->deadline, g_source_remove);
    g_thread_join(g_steal_pointer(&dial->thread));
    dial->done(dial->data, g_steal_pointer(&dial->wire));
    return G_SOURCE_REMOVE;
}

Dial *dial_start(const Options *options, const char *resource, DialDone *done, void *data)
{
    static gsize library_is_ready;
    Dial *dial = g_new0(Dial, 1);

    if (g_once_init_enter(&library_is_ready)) {
        xmpp_initialize();
        if (!expat_guard_works())
            log_warning("with this libstrophe, XMPP users may be able to pose as one another; link "
                        "it as a shared library that uses expat");
        g_once_init_leave(&library_is_ready, 1);
    }
    dial->options = options;
    dial->full_jid = g_strconcat(options->jid, "/", resource, NULL);
    dial->done = done;
    dial->data = data;
    dial->cancellable = g_cancellable_new();
    dial->deadline = g_timeout_add(options->timeout_seconds * 1000, on_deadline, dial);
    dial->report = g_timeout_source_new(0);
    g_source_set_callback(dial->report, on_report, dial, NULL);
    g_mutex_init(&dial->lock);

    dial->wire = g_new0(Wire, 1);
    dial->wire->fd = -1;
    dial->wire->log = (xmpp_log_t){on_log, dial->wire};
    dial->wire->context = xmpp_ctx_new(NULL, &dial->wire->log);
    dial->thread = g_thread_new("xmpp-dial", run, dial);
    return dial;
}

void dial_free(Dial *dial)
{
    if (dial->thread != NULL) {
        interrupt(dial);
        g_thread_join(dial->thread);
        wire_free(dial->wire);
    }
    g_clear_handle_id(&dial->deadline, g_source_remove);
    g_source_destroy(dial->report);
    g_source_unref(dial->report);
    g_object_unref(dial->cancellable);
    g_mutex_clear(&dial->lock);
    g_free(dial->full_jid);
    g_free(dial);
}
