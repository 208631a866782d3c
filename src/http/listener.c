#include "http/listener.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <unistd.h>

enum {
    BACKLOG = 1024,
    ACCEPTS_PER_TURN = 64,
    FILES_WANTED = 8192,
    /* Where the limit allows too few high descriptors, so many low ones are left to others. */
    FILES_SPARED = 512,
    REST_MS = 200,
};

struct HttpListener {
    GSocket *socket;
    HttpAccepted *accepted;
    void *data;
    int lowest_fd; /* For a connection. */
    guint capacity;
    guint source;
};

GInetSocketAddress *http_address_read(const char *text)
{
    gboolean is_port = g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, NULL, NULL);
    g_autofree char *whole = g_strconcat(is_port ? "localhost:" : "", text, NULL);
    const char *colon = strrchr(whole, ':');
    guint64 port = 0;

    if (colon == NULL || !g_ascii_string_to_unsigned(colon + 1, 10, 1, G_MAXUINT16, &port, NULL))
        return NULL;

    gboolean is_bracketed = whole[0] == '[' && colon[-1] == ']';
    g_autofree char *host =
        g_strndup(whole + is_bracketed, (gsize)(colon - whole) - (is_bracketed ? 2 : 0));
    if (is_bracketed != (strchr(host, ':') != NULL))
        return NULL;
    return (GInetSocketAddress *)g_inet_socket_address_new_from_string(
        g_ascii_strcasecmp(host, "localhost") == 0 ? "127.0.0.1" : host, (guint)port);
}

const char *http_address_check(const char *value)
{
    g_autoptr(GInetSocketAddress) address = http_address_read(value);

    return address != NULL ? NULL
                           : "an IP address and a port, such as 127.0.0.1:8080 or [::1]:8080";
}

static gboolean on_readable(int fd, GIOCondition condition, gpointer data);

static gboolean watch(gpointer data)
{
    HttpListener *listener = data;

    listener->source =
        g_unix_fd_add(g_socket_get_fd(listener->socket), G_IO_IN, on_readable, listener);
    return G_SOURCE_REMOVE;
}

static gboolean on_readable(int fd, GIOCondition condition G_GNUC_UNUSED, gpointer data)
{
    HttpListener *listener = data;

    for (int i = 0; i < ACCEPTS_PER_TURN; i++) {
        struct sockaddr_storage peer;
        socklen_t length = sizeof peer;
        int low = accept(fd, (struct sockaddr *)&peer, &length);

        if (low < 0 && (errno == EAGAIN || errno == EINTR || errno == ECONNABORTED))
            break;
        /* The system is out of files or memory. The port stays readable, and would spin the loop.
         */
        if (low < 0) {
            listener->source = g_timeout_add(REST_MS, watch, listener);
            return G_SOURCE_REMOVE;
        }

        int high = fcntl(low, F_DUPFD_CLOEXEC, listener->lowest_fd);
        close(low);
        if (high >= 0)
            listener->accepted(listener->data, high, (struct sockaddr *)&peer, length);
    }
    return G_SOURCE_CONTINUE;
}

/* Returns the limit that holds afterwards, but no more than is wanted. */
static guint raise_file_limit(void)
{
    struct rlimit limit = {0};

    getrlimit(RLIMIT_NOFILE, &limit);

    struct rlimit raised = {MIN(limit.rlim_max, FILES_WANTED), limit.rlim_max};
    if (raised.rlim_cur > limit.rlim_cur && setrlimit(RLIMIT_NOFILE, &raised) == 0)
        limit = raised;
    return (guint)MIN(limit.rlim_cur, FILES_WANTED);
}

HttpListener *http_listener_new(GInetSocketAddress *address, HttpAccepted *accepted, void *data,
                                GError **error)
{
    GSocketAddress *where = G_SOCKET_ADDRESS(address);
    g_autoptr(GSocket) socket = g_socket_new(g_socket_address_get_family(where),
                                             G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, error);

    if (socket == NULL)
        return NULL;
    g_socket_set_listen_backlog(socket, BACKLOG);
    if (!g_socket_bind(socket, where, TRUE, error) || !g_socket_listen(socket, error))
        return NULL;

    guint files = raise_file_limit();
    guint lowest = files >= FD_SETSIZE + FILES_SPARED ? FD_SETSIZE : MIN(FILES_SPARED, files / 2);
    HttpListener *listener = g_new(HttpListener, 1);
    /* One descriptor is kept for telling a connection that there is no room. */
    *listener = (HttpListener){g_steal_pointer(&socket), accepted, data, (int)lowest,
                               files - lowest - 1,       0};
    watch(listener);
    return listener;
}

void http_listener_free(HttpListener *listener)
{
    g_source_remove(listener->source);
    g_object_unref(listener->socket);
    g_free(listener);
}

guint http_listener_capacity(const HttpListener *listener)
{
    return listener->capacity;
}
