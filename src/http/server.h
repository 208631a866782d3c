/* An HTTP/1.1 server on the main loop, with libmicrohttpd. It is meant to stand behind a proxy that
 * does TLS. */
#pragma once

#include <gio/gio.h>

enum {
    HTTP_CONNECTIONS_MAX = 4000,
    HTTP_HEAD_BYTES_MAX = 8192, /* The request's first line and its headers. */
    HTTP_BODY_BYTES_MAX = 8192,
    /* For sending a whole request, for taking what it is sent, and for idling in between. */
    HTTP_PATIENCE_SECONDS = 10,
};

typedef enum {
    HTTP_OK = 200,
    HTTP_ACCEPTED = 202,
    HTTP_NOT_MODIFIED = 304,
    HTTP_BAD_REQUEST = 400,
    HTTP_UNAUTHORIZED = 401,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_WRONG_METHOD = 405,
    HTTP_CONFLICT = 409,
    HTTP_BODY_TOO_LARGE = 413,
    HTTP_TOO_MANY_REQUESTS = 429,
    HTTP_HEAD_TOO_LARGE = 431,
    HTTP_UNAVAILABLE = 503,
} HttpStatus;

typedef struct HttpServer HttpServer;
/* One request and its answer. */
typedef struct HttpExchange HttpExchange;

/* A whole request. Its strings last until it is answered, and may be any bytes. */
typedef struct {
    HttpExchange *exchange;
    const char *method; /* GET for HEAD too. */
    const char *path;
    const GString *body;
    /* HTTP_OK, or the limit that it has broken. It then lacks its body. */
    HttpStatus fault;
    /* Tells senders apart, for limits: the address that the proxy has forwarded, else the peer's.
     * NULL if that is loopback, behind which there may be anyone. */
    const char *client;
} HttpCall;

/* Answers the call, or starts a stream. If it does neither, http_answer() must be called later. */
typedef void HttpHandler(void *data, const HttpCall *call);

/* `headers` go with every answer: a name, its value and so on, then NULL. They must outlive the
 * server. */
HttpServer *http_server_new(GInetSocketAddress *address, const char *const *headers,
                            HttpHandler *handler, void *data, GError **error);
/* Ends all streams, with their callbacks. Calls that are still unanswered must not be answered any
 * more. */
void http_server_free(HttpServer *server);

/* HTTP_CONNECTIONS_MAX, or less if the process may open too few files. */
guint http_server_capacity(const HttpServer *server);

/* Each is NULL if the request has none. */
const char *http_header(const HttpCall *call, const char *name);
const char *http_cookie(const HttpCall *call, const char *name);
const char *http_argument(const HttpCall *call, const char *name);

/* Adds a header to the answer that is to come. Unless one says otherwise, it may not be cached. */
void http_add_header(HttpExchange *exchange, const char *name, const char *value);
/* Copies the body. The exchange must not be used afterwards. */
void http_answer(HttpExchange *exchange, HttpStatus status, const char *type, const void *body,
                 gsize length);

/* Answers with a body that has no set end. The exchange lasts until `ended` is called, which is
 * never from within one of these three functions. */
typedef void HttpEnded(void *data);
void http_stream_begin(HttpExchange *exchange, const char *type, HttpEnded *ended, void *data);
/* Takes a reference of its own. A reader who has fallen far behind is cut off instead. */
void http_stream_write(HttpExchange *exchange, GBytes *bytes);
/* Drops what has not been sent yet. */
void http_stream_end(HttpExchange *exchange);
