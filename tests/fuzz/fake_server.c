#include "fake_server.h"

#include <string.h>

#include "fuzz.h"

enum {
    /* So few that an input can use them up. */
    CAPACITY = 16
};

struct HttpServer {
    HttpHandler *handler;
    void *data;
    GQueue exchanges;
};

struct HttpExchange {
    int browser;
    /* These are freed with the answer, so that ASan sees any later use. */
    GStrv target; /* The path, and the query if there is one. */
    GStrv headers;
    GString *body;

    HttpEnded *ended; /* NULL unless it is a stream. */
    void *data;
    gboolean is_ending;
};

static HttpServer *the_server;

HttpServer *http_server_new(GInetSocketAddress *address G_GNUC_UNUSED,
                            const char *const *headers G_GNUC_UNUSED, HttpHandler *handler,
                            void *data, GError **error G_GNUC_UNUSED)
{
    the_server = g_new(HttpServer, 1);
    *the_server = (HttpServer){handler, data, G_QUEUE_INIT};
    return the_server;
}

static void finish(HttpExchange *exchange)
{
    g_queue_remove(&the_server->exchanges, exchange);
    if (exchange->ended != NULL)
        exchange->ended(exchange->data);
    g_strfreev(exchange->target);
    g_strfreev(exchange->headers);
    g_string_free(exchange->body, TRUE);
    g_free(exchange);
}

void http_server_free(HttpServer *server)
{
    while (!g_queue_is_empty(&server->exchanges))
        finish(g_queue_peek_head(&server->exchanges));
    g_clear_pointer(&the_server, g_free);
}

guint http_server_capacity(const HttpServer *server G_GNUC_UNUSED)
{
    return CAPACITY;
}

/* What follows the name and the mark in the text; NULL if it begins otherwise, or is NULL. */
static const char *value_of(const char *text, const char *name, char mark)
{
    gsize length = strlen(name);

    return text != NULL && g_ascii_strncasecmp(text, name, length) == 0 && text[length] == mark
               ? text + length + 1
               : NULL;
}

const char *http_header(const HttpCall *call, const char *name)
{
    const char *value = NULL;

    for (char **header = call->exchange->headers; *header != NULL && value == NULL; header++)
        value = value_of(*header, name, ':');
    return value;
}

const char *http_cookie(const HttpCall *call, const char *name)
{
    return value_of(http_header(call, "Cookie"), name, '=');
}

const char *http_argument(const HttpCall *call, const char *name)
{
    return value_of(call->exchange->target[1], name, '=');
}

void http_add_header(HttpExchange *exchange, const char *name, const char *value)
{
    REQUIRE(exchange->ended == NULL);
    REQUIRE_OF(value, g_str_is_ascii(value) && fuzz_is_clean(value) && strchr(value, '\n') == NULL);
    browser_take_header(exchange->browser, name, value);
}

void http_answer(HttpExchange *exchange, HttpStatus status, const char *type, const void *body,
                 gsize length)
{
    g_autoptr(GBytes) copy = g_bytes_new(body, length);

    REQUIRE(exchange->ended == NULL);
    browser_take_answer(exchange->browser, status, type, copy);
    finish(exchange);
}

void http_stream_begin(HttpExchange *exchange, const char *type, HttpEnded *ended, void *data)
{
    REQUIRE(exchange->ended == NULL && ended != NULL && g_str_equal(type, "text/event-stream"));
    exchange->ended = ended;
    exchange->data = data;
}

void http_stream_write(HttpExchange *exchange, GBytes *bytes)
{
    REQUIRE(exchange->ended != NULL);
    browser_take_event(exchange->browser, bytes);
}

void http_stream_end(HttpExchange *exchange)
{
    REQUIRE(exchange->ended != NULL);
    exchange->is_ending = TRUE;
}

void fake_server_call(const FakeCall *call)
{
    HttpExchange *exchange = g_new(HttpExchange, 1);
    g_autofree char *target = g_strconcat(*call->target == '\0' ? "?" : "", call->target, NULL);

    *exchange = (HttpExchange){.browser = call->browser,
                               .target = g_strsplit_set(target, "?", 2),
                               .headers = g_strdupv((char **)call->headers),
                               .body = g_string_new(call->fault == HTTP_OK ? call->body : "")};
    g_queue_push_tail(&the_server->exchanges, exchange);
    the_server->handler(the_server->data, &(HttpCall){exchange, call->method, exchange->target[0],
                                                      exchange->body, call->fault, call->client});
}

void fake_server_hang_up(int browser)
{
    for (GList *link = the_server->exchanges.head; link != NULL; link = link->next) {
        HttpExchange *exchange = link->data;
        exchange->is_ending |= exchange->browser == browser && exchange->ended != NULL;
    }
}

guint fake_server_sweep(void)
{
    guint unanswered = 0;

    for (GList *link = the_server->exchanges.head; link != NULL;) {
        HttpExchange *exchange = link->data;
        link = link->next;
        unanswered += exchange->ended == NULL;
        if (exchange->is_ending)
            finish(exchange);
    }
    return unanswered;
}
