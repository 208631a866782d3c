/* A TCP port that takes connections on the main loop.
 *
 * libstrophe uses select(), which cannot watch a descriptor of 1,024 or more. So the connections
 * get descriptors from there up, and the low ones stay free for the chat networks. */
#pragma once

#include <gio/gio.h>
#include <sys/socket.h>

typedef struct HttpListener HttpListener;

/* Takes over the descriptor. */
typedef void HttpAccepted(void *data, int fd, const struct sockaddr *peer, unsigned peer_length);

/* Reads "127.0.0.1:8080", "[::1]:8080" or "localhost:8080". A port alone is on loopback. NULL if
 * the text is none of those. */
GInetSocketAddress *http_address_read(const char *text);
/* The check of a ConfigKey that holds such an address. */
const char *http_address_check(const char *value);

/* Raises the process's limit on open files as far as it may. */
HttpListener *http_listener_new(GInetSocketAddress *address, HttpAccepted *accepted, void *data,
                                GError **error);
void http_listener_free(HttpListener *listener);

/* How many connections that limit leaves room for. */
guint http_listener_capacity(const HttpListener *listener);
