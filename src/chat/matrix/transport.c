#include "chat/matrix/transport.h"

#include <string.h>

#include "http/client.h"

enum {
    WAIT_MS_MAX = 3600 * 1000
};

struct Transport {
    HttpClient *client;
    GQueue pending;
};

/* A request that has not been answered yet. */
typedef struct {
    Transport *transport;
    ReplyHandler *done;
    void *data;
    gboolean lists;
} Pending;

static gboolean is_loopback(const char *host)
{
    return g_ascii_strcasecmp(host, "localhost") == 0 || strcmp(host, "::1") == 0 ||
           (g_str_has_prefix(host, "127.") && g_hostname_is_ip_address(host));
}

gboolean transport_url_is_safe(const char *url)
{
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_NONE, NULL);
    const char *host = uri != NULL ? g_uri_get_host(uri) : NULL;

    return host != NULL && *host != '\0' && g_uri_get_userinfo(uri) == NULL &&
           strpbrk(url, "?# \\") == NULL &&
           (strcmp(g_uri_get_scheme(uri), "https") == 0 ||
            (strcmp(g_uri_get_scheme(uri), "http") == 0 && is_loopback(host)));
}

Reply reply_expecting(const Reply *reply, const char *key, json_type type)
{
    if (!reply->ok || json_object_is_type(json_object_object_get(reply->body, key), type))
        return *reply;
    return (Reply){.status = reply->status, .code = "", .fault = "a senseless answer"};
}

gboolean reply_is_refusal(const Reply *reply)
{
    return reply->status >= 400 && reply->status < 500 && reply->status != 429 &&
           reply->body != NULL;
}

static char *describe(const HttpReply *answer, const Reply *reply)
{
    if (answer->fault != NULL)
        return g_strdup(answer->fault);
    if (reply->body == NULL)
        return g_strdup_printf("HTTP %ld with an answer that is not Matrix's", reply->status);
    return g_strdup_printf("HTTP %ld%s%.60s", reply->status, *reply->code != '\0' ? " " : "",
                           reply->code);
}

static void pending_free(Pending *pending)
{
    g_queue_remove(&pending->transport->pending, pending);
    http_client_cancel(pending->transport->client, pending);
    g_free(pending);
}

static void on_answer(void *data, const HttpReply *answer)
{
    Pending pending = *(Pending *)data;

    if (pending.lists && answer->status == 200)
        g_string_append_c(g_string_prepend(answer->body, "{\"list\":"), '}');

    g_autoptr(Json) body = answer->status != 0 ? value_parse(answer->body->str) : NULL;
    const char *code = value_text(body, "errcode");
    /* The field is exact but optional; the header is rounded up. */
    int64_t wait =
        value_number(body, "retry_after_ms", 1000 * MIN(answer->retry_after_seconds, WAIT_MS_MAX));
    Reply reply = {.status = answer->status,
                   .body = body,
                   .ok = answer->status == 200 && body != NULL,
                   .code = code != NULL ? code : "",
                   .wait_ms = (guint)CLAMP(wait, 0, WAIT_MS_MAX),
                   .bytes = answer->body->len,
                   .too_large = answer->too_large};
    g_autofree char *fault = reply.ok ? NULL : describe(answer, &reply);

    reply.fault = fault;
    pending_free(data);
    pending.done(pending.data, &reply);
}

Transport *transport_new(const char *ca_file)
{
    Transport *transport = g_new0(Transport, 1);

    transport->client = http_client_new(ca_file);
    return transport;
}

void transport_free(Transport *transport)
{
    http_client_free(transport->client);
    g_queue_clear_full(&transport->pending, g_free);
    g_free(transport);
}

void transport_send(Transport *transport, const TransportRequest *request, ReplyHandler *done,
                    void *data)
{
    g_autoptr(GPtrArray) headers = g_ptr_array_new_with_free_func(g_free);
    Pending *pending = g_new(Pending, 1);

    if (request->token != NULL)
        g_ptr_array_add(headers, g_strconcat("Authorization: Bearer ", request->token, NULL));
    if (request->body != NULL)
        g_ptr_array_add(headers, g_strconcat("Content-Type: ", request->type, NULL));
    g_ptr_array_add(headers, NULL);
    *pending = (Pending){transport, done, data, request->lists};
    g_queue_push_tail(&transport->pending, pending);
    http_client_send(transport->client,
                     &(HttpRequest){
                         .method = request->method,
                         .url = request->url,
                         .headers = (const char *const *)headers->pdata,
                         .body = request->body,
                         .seconds = request->seconds,
                         .reply_bytes_max = TRANSPORT_REPLY_BYTES_MAX,
                         .follows_redirects = request->token == NULL && request->body == NULL,
                     },
                     on_answer, pending);
}

void transport_cancel(Transport *transport, void *data)
{
    for (GList *link = transport->pending.head; link != NULL;) {
        Pending *pending = link->data;
        link = link->next;
        if (pending->data == data)
            pending_free(pending);
    }
}
