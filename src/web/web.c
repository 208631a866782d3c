#include "web/web.h"

#include "base/log.h"
#include "web/page_chat.h"
#include "web/pictures.h"
#include "web/routes.h"
#include "web/streams.h"

static const char *const headers[] = {
    "Content-Security-Policy",
    ("default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
     "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for "
     "'script'"),
    "Referrer-Policy",
    "same-origin",
    "X-Content-Type-Options",
    "nosniff",
    "X-Robots-Tag",
    "noindex, nofollow",
    NULL,
};

static void tell_pages(Web *web, const char *identity, json_object *message)
{
    streams_tell(web->streams, identity, message);
}

static void web_free(Web *web)
{
    host_listen(web->host, NULL, NULL);
    pictures_free(web->pictures);
    http_server_free(web->server);
    streams_free(web->streams);
    g_free(web);
}

static void report(const Web *web)
{
    g_autofree char *address =
        g_socket_connectable_to_string(G_SOCKET_CONNECTABLE(web->options->address));
    guint capacity = http_server_capacity(web->server);

    log_info("[web] listening on %s, for %s", address, web->options->url);
    if (capacity < HTTP_CONNECTIONS_MAX)
        log_warning("[web] the limit on open files leaves room for only %u connections", capacity);
}

Web *web_open(const WebOptions *options, Host *host, GError **error)
{
    static const PageChatOps ops = {tell_pages, web_free};
    g_autofree Web *web = g_new(Web, 1);

    *web = (Web){.options = options, .host = host, .core = host_core(host)};
    web->server = http_server_new(options->address, headers, routes_handle, web, error);
    if (web->server == NULL)
        return NULL;
    web->streams = streams_new(web);
    web->pictures = pictures_new();
    web->chat = page_chat_open(web, &ops);
    host_listen(host, streams_publish, web->streams);
    report(web);
    return g_steal_pointer(&web);
}

guint web_stream_count(const Web *web)
{
    return streams_count(web->streams);
}
