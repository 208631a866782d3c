#include "http/server.h"

#include <microhttpd.h>
#include <netinet/in.h>
#include <string.h>
#include <unistd.h>

#include "http/listener.h"

enum {
    /* libmicrohttpd keeps a request's head and the answer's in this. */
    BYTES_PER_CONNECTION = 12288,
    STREAM_BLOCK_BYTES = 1024,
    STREAM_BACKLOG_MAX = 256, /* Writes. */
    IPV6_NETWORK_BYTES = 8,
};

typedef struct {
    HttpServer *server;
    struct MHD_Connection *mhd;
    int fd;
    int64_t deadline;       /* Monotonic microseconds; 0 while it is we who keep it waiting. */
    HttpExchange *exchange; /* NULL between requests. */
} Connection;

struct HttpExchange {
    Connection *connection;
    GString *body;
    gsize received; /* Bytes of body, kept or not. */
    HttpStatus fault;
    gboolean is_handled; /* The handler has been called. */
    gboolean is_suspended;

    GPtrArray *headers; /* Of the answer: names and values by turns. */
    struct MHD_Response *response;
    HttpStatus status;

    /* Of a stream. */
    HttpEnded *ended;
    void *data;
    GQueue backlog; /* Of GBytes. */
    gsize sent;     /* Of the first of those. */
    gboolean is_ending;
};

struct HttpServer {
    GSource source; /* Becomes ready when libmicrohttpd has work. */
    struct MHD_Daemon *daemon;
    HttpListener *listener;
    const char *const *headers;
    HttpHandler *handler;
    void *data;
    GHashTable *connections; /* A set. */
    guint sweep_source;      /* Runs while there are any. */
};

static void start_patience(Connection *connection)
{
    connection->deadline = g_get_monotonic_time() + HTTP_PATIENCE_SECONDS * G_TIME_SPAN_SECOND;
}

static void suspend(HttpExchange *exchange)
{
    exchange->is_suspended = TRUE;
    exchange->connection->deadline = 0;
    MHD_suspend_connection(exchange->connection->mhd);
}

static void resume(HttpExchange *exchange)
{
    if (!exchange->is_suspended)
        return;
    exchange->is_suspended = FALSE;
    start_patience(exchange->connection);
    MHD_resume_connection(exchange->connection->mhd);
    /* That does not make libmicrohttpd's descriptor readable. */
    g_source_set_ready_time(&exchange->connection->server->source, 0);
}

static const char *lookup(const HttpExchange *exchange, enum MHD_ValueKind kind, const char *name)
{
    return MHD_lookup_connection_value(exchange->connection->mhd, kind, name);
}

const char *http_header(const HttpCall *call, const char *name)
{
    return lookup(call->exchange, MHD_HEADER_KIND, name);
}

const char *http_cookie(const HttpCall *call, const char *name)
{
    return lookup(call->exchange, MHD_COOKIE_KIND, name);
}

const char *http_argument(const HttpCall *call, const char *name)
{
    return lookup(call->exchange, MHD_GET_ARGUMENT_KIND, name);
}

void http_add_header(HttpExchange *exchange, const char *name, const char *value)
{
    g_ptr_array_add(exchange->headers, g_strdup(name));
    g_ptr_array_add(exchange->headers, g_strdup(value));
}

static void respond(HttpExchange *exchange, HttpStatus status, const char *type,
                    struct MHD_Response *response)
{
    const GPtrArray *own = exchange->headers;

    for (const char *const *all = exchange->connection->server->headers; *all != NULL; all += 2)
        MHD_add_response_header(response, all[0], all[1]);
    for (guint i = 0; i < own->len; i += 2)
        MHD_add_response_header(response, own->pdata[i], own->pdata[i + 1]);
    if (MHD_get_response_header(response, "Cache-Control") == NULL)
        MHD_add_response_header(response, "Cache-Control", "no-store");
    MHD_add_response_header(response, "Content-Type", type);
    exchange->response = response;
    exchange->status = status;
    resume(exchange);
}

void http_answer(HttpExchange *exchange, HttpStatus status, const char *type, const void *body,
                 gsize length)
{
    respond(exchange, status, type,
            MHD_create_response_from_buffer(length, (void *)body, MHD_RESPMEM_MUST_COPY));
}

static ssize_t read_stream(void *data, uint64_t position G_GNUC_UNUSED, char *buffer, size_t room)
{
    HttpExchange *exchange = data;
    gsize filled = 0;

    if (exchange->is_ending)
        return MHD_CONTENT_READER_END_OF_STREAM;
    while (filled < room && !g_queue_is_empty(&exchange->backlog)) {
        gsize size = 0;
        const char *bytes = g_bytes_get_data(g_queue_peek_head(&exchange->backlog), &size);
        gsize part = MIN(size - exchange->sent, room - filled);

        memcpy(buffer + filled, bytes + exchange->sent, part);
        filled += part;
        exchange->sent = (exchange->sent + part) % size;
        if (exchange->sent == 0)
            g_bytes_unref(g_queue_pop_head(&exchange->backlog));
    }
    if (filled == 0)
        suspend(exchange);
    return (ssize_t)filled;
}

void http_stream_begin(HttpExchange *exchange, const char *type, HttpEnded *ended, void *data)
{
    exchange->ended = ended;
    exchange->data = data;
    /* Without this, nginx would collect the stream in a buffer. */
    http_add_header(exchange, "X-Accel-Buffering", "no");
    respond(exchange, HTTP_OK, type,
            MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK_BYTES, read_stream,
                                              exchange, NULL));
}

void http_stream_end(HttpExchange *exchange)
{
    exchange->is_ending = TRUE;
    resume(exchange);
}

void http_stream_write(HttpExchange *exchange, GBytes *bytes)
{
    if (exchange->backlog.length >= STREAM_BACKLOG_MAX)
        exchange->is_ending = TRUE;
    else if (g_bytes_get_size(bytes) > 0)
        g_queue_push_tail(&exchange->backlog, g_bytes_ref(bytes));
    resume(exchange);
}

/* A proxy adds the address that it saw to the end of the list, after any that the client made up.
 */
static GInetAddress *address_of_client(const HttpExchange *exchange)
{
    const char *list = lookup(exchange, MHD_HEADER_KIND, "X-Forwarded-For");

    if (list != NULL) {
        const char *comma = strrchr(list, ',');
        g_autofree char *last = g_strstrip(g_strdup(comma != NULL ? comma + 1 : list));
        return g_inet_address_new_from_string(last);
    }

    struct sockaddr *native =
        MHD_get_connection_info(exchange->connection->mhd, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
            ->client_addr;
    g_autoptr(GSocketAddress) peer = g_socket_address_new_from_native(
        native,
        native->sa_family == AF_INET ? sizeof(struct sockaddr_in) : sizeof(struct sockaddr_in6));
    return g_object_ref(g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(peer)));
}

/* One home has a whole IPv6 network, so only that part of an address counts. To be freed. */
static char *name_client(const HttpExchange *exchange)
{
    g_autoptr(GInetAddress) address = address_of_client(exchange);

    if (address == NULL || g_inet_address_get_is_loopback(address))
        return NULL;

    const guint8 *bytes = g_inet_address_to_bytes(address);
    gsize size = g_inet_address_get_native_size(address);
    gboolean is_whole = size < IPV6_NETWORK_BYTES || bytes[0] == 0; /* As IPv4 in IPv6 is. */
    return g_base64_encode(bytes, is_whole ? size : IPV6_NETWORK_BYTES);
}

static HttpExchange *exchange_begin(struct MHD_Connection *mhd)
{
    HttpExchange *exchange = g_new(HttpExchange, 1);
    Connection *connection =
        MHD_get_connection_info(mhd, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    gsize head = MHD_get_connection_info(mhd, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size;

    *exchange = (HttpExchange){.connection = connection,
                               .body = g_string_new(NULL),
                               .fault = HTTP_OK,
                               .headers = g_ptr_array_new_with_free_func(g_free)};
    connection->exchange = exchange;

    const char *length = lookup(exchange, MHD_HEADER_KIND, "Content-Length");
    if (head > HTTP_HEAD_BYTES_MAX)
        exchange->fault = HTTP_HEAD_TOO_LARGE;
    else if (length != NULL && g_ascii_strtoull(length, NULL, 10) > HTTP_BODY_BYTES_MAX)
        exchange->fault = HTTP_BODY_TOO_LARGE;
    return exchange;
}

/* A body in chunks has no length to refuse it by, and libmicrohttpd takes no answer in the middle
 * of one. So the rest is thrown away, up to a point. */
static enum MHD_Result take_body(HttpExchange *exchange, const char *part, size_t *size)
{
    exchange->received += *size;
    if (exchange->received > HTTP_BODY_BYTES_MAX)
        exchange->fault = HTTP_BODY_TOO_LARGE;
    else
        g_string_append_len(exchange->body, part, (gssize)*size);
    *size = 0;
    return exchange->received <= (gsize)16 * HTTP_BODY_BYTES_MAX ? MHD_YES : MHD_NO;
}

/* This is called for a request's head, for each part of its body, at its end, and after a resume.
 */
static enum MHD_Result on_request(void *data, struct MHD_Connection *mhd, const char *path,
                                  const char *method, const char *version G_GNUC_UNUSED,
                                  const char *part, size_t *part_size, void **context)
{
    HttpServer *server = data;
    HttpExchange *exchange = *context;

    if (exchange == NULL) {
        *context = exchange = exchange_begin(mhd);
        if (exchange->fault == HTTP_OK)
            return MHD_YES;
    }
    if (*part_size > 0)
        return take_body(exchange, part, part_size);
    if (!exchange->is_handled) {
        g_autofree char *client = name_client(exchange);
        exchange->is_handled = TRUE;
        start_patience(exchange->connection);
        server->handler(server->data,
                        &(HttpCall){exchange, g_str_equal(method, "HEAD") ? "GET" : method, path,
                                    exchange->body, exchange->fault, client});
    }
    if (exchange->response != NULL)
        return MHD_queue_response(mhd, exchange->status, exchange->response);
    suspend(exchange);
    return MHD_YES;
}

static void on_completed(void *data G_GNUC_UNUSED, struct MHD_Connection *mhd G_GNUC_UNUSED,
                         void **context, enum MHD_RequestTerminationCode why G_GNUC_UNUSED)
{
    HttpExchange *exchange = g_steal_pointer(context);

    if (exchange == NULL)
        return;
    if (exchange->ended != NULL)
        exchange->ended(exchange->data);
    exchange->connection->exchange = NULL;
    start_patience(exchange->connection);
    g_clear_pointer(&exchange->response, MHD_destroy_response);
    g_queue_clear_full(&exchange->backlog, (GDestroyNotify)g_bytes_unref);
    g_ptr_array_unref(exchange->headers);
    g_string_free(exchange->body, TRUE);
    g_free(exchange);
}

/* libmicrohttpd's own time-out starts again with every byte, and it does not see a suspended stream
 * being closed. */
static gboolean sweep(gpointer data)
{
    HttpServer *server = data;
    g_autoptr(GArray) polls = g_array_new(FALSE, FALSE, sizeof(GPollFD));
    g_autoptr(GPtrArray) streams = g_ptr_array_new();
    int64_t now = g_get_monotonic_time();
    GHashTableIter iterator;

    g_hash_table_iter_init(&iterator, server->connections);
    for (gpointer key; g_hash_table_iter_next(&iterator, &key, NULL);) {
        Connection *connection = key;
        HttpExchange *exchange = connection->exchange;
        if (connection->deadline != 0 && now >= connection->deadline) {
            shutdown(connection->fd, SHUT_RDWR);
        } else if (exchange != NULL && exchange->is_suspended && exchange->ended != NULL) {
            g_array_append_vals(polls, &(GPollFD){connection->fd, G_IO_IN, 0}, 1);
            g_ptr_array_add(streams, exchange);
        }
    }
    g_poll((GPollFD *)(void *)polls->data, polls->len, 0);
    for (guint i = 0; i < polls->len; i++) {
        if (g_array_index(polls, GPollFD, i).revents != 0)
            http_stream_end(streams->pdata[i]);
    }
    if (g_hash_table_size(server->connections) == 0)
        server->sweep_source = 0;
    return server->sweep_source != 0;
}

static void on_connection(void *data, struct MHD_Connection *mhd, void **context,
                          enum MHD_ConnectionNotificationCode code)
{
    HttpServer *server = data;

    if (code == MHD_CONNECTION_NOTIFY_CLOSED) {
        g_hash_table_remove(server->connections, *context);
        return;
    }

    Connection *connection = g_new(Connection, 1);
    *connection = (Connection){
        .server = server,
        .mhd = mhd,
        .fd = MHD_get_connection_info(mhd, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd};
    start_patience(connection);
    *context = connection;
    g_hash_table_add(server->connections, connection);
    if (server->sweep_source == 0)
        server->sweep_source = g_timeout_add_seconds(1, sweep, server);
}

guint http_server_capacity(const HttpServer *server)
{
    return MIN(HTTP_CONNECTIONS_MAX, http_listener_capacity(server->listener));
}

static void on_accepted(void *data, int fd, const struct sockaddr *peer, unsigned peer_length)
{
    static const char refusal[] = "HTTP/1.1 503 Service Unavailable\r\nRetry-After: 5\r\n"
                                  "Connection: close\r\nContent-Length: 0\r\n\r\n";
    HttpServer *server = data;

    if (g_hash_table_size(server->connections) >= http_server_capacity(server)) {
        send(fd, refusal, strlen(refusal), MSG_DONTWAIT | MSG_NOSIGNAL);
        close(fd);
        return;
    }
    MHD_add_connection(server->daemon, fd, peer, peer_length);
    g_source_set_ready_time(&server->source, 0);
}

static gboolean run(GSource *source, GSourceFunc callback G_GNUC_UNUSED,
                    gpointer data G_GNUC_UNUSED)
{
    HttpServer *server = (HttpServer *)source;
    MHD_UNSIGNED_LONG_LONG wait = 0;

    g_source_set_ready_time(source, -1);
    MHD_run(server->daemon);
    /* It has no time-outs of its own, so it asks to be run again only if it has work left. */
    if (MHD_get_timeout(server->daemon, &wait) == MHD_YES)
        g_source_set_ready_time(source, 0);
    return G_SOURCE_CONTINUE;
}

HttpServer *http_server_new(GInetSocketAddress *address, const char *const *headers,
                            HttpHandler *handler, void *data, GError **error)
{
    static GSourceFuncs funcs = {.dispatch = run};
    HttpServer *server = (HttpServer *)g_source_new(&funcs, sizeof(HttpServer));

    server->headers = headers;
    server->handler = handler;
    server->data = data;
    server->connections = g_hash_table_new_full(NULL, NULL, g_free, NULL);
    server->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
        on_request, server, MHD_OPTION_CONNECTION_LIMIT, (unsigned)HTTP_CONNECTIONS_MAX + 1,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)BYTES_PER_CONNECTION,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, server, MHD_OPTION_NOTIFY_CONNECTION,
        on_connection, server, MHD_OPTION_END);
    if (server->daemon == NULL)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, "libmicrohttpd did not start");
    else
        server->listener = http_listener_new(address, on_accepted, server, error);
    if (server->listener == NULL) {
        http_server_free(server);
        return NULL;
    }
    g_source_add_unix_fd(&server->source,
                         MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd,
                         G_IO_IN);
    g_source_attach(&server->source, NULL);
    return server;
}

/* libmicrohttpd may not be stopped while a connection is suspended. */
static void release_connection(gpointer connection, gpointer value G_GNUC_UNUSED,
                               gpointer data G_GNUC_UNUSED)
{
    HttpExchange *exchange = ((Connection *)connection)->exchange;

    if (exchange != NULL)
        http_stream_end(exchange);
}

void http_server_free(HttpServer *server)
{
    g_clear_pointer(&server->listener, http_listener_free);
    g_hash_table_foreach(server->connections, release_connection, NULL);
    g_clear_pointer(&server->daemon, MHD_stop_daemon);
    g_clear_handle_id(&server->sweep_source, g_source_remove);
    g_hash_table_unref(server->connections);
    g_source_destroy(&server->source);
    g_source_unref(&server->source);
}
