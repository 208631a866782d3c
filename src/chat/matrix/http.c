#include "chat/matrix/http.h"

#include "config.h"

#include <curl/curl.h>
#include <glib-unix.h>
#include <string.h>

enum {
    WAIT_MS_MAX = 3600 * 1000
};

struct Http {
    CURLM *multi;
    const char *ca_file;
    GQueue transfers;
    GHashTable *watches; /* Socket -> source id */
    guint timer;
};

typedef struct {
    Http *http;
    CURL *easy;
    struct curl_slist *headers;
    GString *received;
    char error[CURL_ERROR_SIZE];
    HttpDone *done;
    void *data;
} Transfer;

static gboolean is_loopback(const char *host)
{
    return g_ascii_strcasecmp(host, "localhost") == 0 || strcmp(host, "::1") == 0 ||
           (g_str_has_prefix(host, "127.") && g_hostname_is_ip_address(host));
}

gboolean http_url_is_safe(const char *url)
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

static void transfer_free(Transfer *transfer)
{
    g_queue_remove(&transfer->http->transfers, transfer);
    curl_multi_remove_handle(transfer->http->multi, transfer->easy);
    curl_easy_cleanup(transfer->easy);
    curl_slist_free_all(transfer->headers);
    g_string_free(transfer->received, TRUE);
    g_free(transfer);
}

static char *describe(const Transfer *transfer, CURLcode result, const Reply *reply)
{
    const char *detail = *transfer->error != '\0' ? transfer->error : curl_easy_strerror(result);

    if (result == CURLE_PEER_FAILED_VERIFICATION)
        return g_strdup_printf(
            "the certificate is not trusted (%s); install a valid one on the server, "
            "or set ca_file to the authority that signed it",
            detail);
    if (reply->too_large)
        return g_strdup("an answer of more than 64 MiB");
    /* The details of these count milliseconds, so that each would be news for the log. */
    if (result == CURLE_COULDNT_CONNECT || result == CURLE_OPERATION_TIMEDOUT)
        return g_strdup(curl_easy_strerror(result));
    if (result != CURLE_OK)
        return g_strdup(detail);
    if (reply->body == NULL)
        return g_strdup_printf("HTTP %ld with an answer that is not Matrix's", reply->status);
    return g_strdup_printf("HTTP %ld %.60s", reply->status, reply->code);
}

static void finish(Transfer *transfer, CURLcode result)
{
    g_autoptr(Json) body = result == CURLE_OK ? value_parse(transfer->received->str) : NULL;
    const char *code = value_text(body, "errcode");
    Reply reply = {.body = body,
                   .code = code != NULL ? code : "",
                   .bytes = transfer->received->len,
                   .too_large = result == CURLE_WRITE_ERROR};
    curl_off_t header_seconds = 0;
    HttpDone *done = transfer->done;
    void *data = transfer->data;

    if (result == CURLE_OK)
        curl_easy_getinfo(transfer->easy, CURLINFO_RESPONSE_CODE, &reply.status);
    curl_easy_getinfo(transfer->easy, CURLINFO_RETRY_AFTER, &header_seconds);

    /* The field is exact but optional; the header is rounded up. */
    int64_t wait = value_number(body, "retry_after_ms", 1000 * MIN(header_seconds, WAIT_MS_MAX));
    reply.wait_ms = (guint)CLAMP(wait, 0, WAIT_MS_MAX);
    reply.ok = reply.status == 200 && body != NULL;

    g_autofree char *fault = reply.ok ? NULL : describe(transfer, result, &reply);
    reply.fault = fault;
    transfer_free(transfer);
    done(data, &reply);
}

static void act(Http *http, curl_socket_t socket, int events)
{
    int count = 0;

    curl_multi_socket_action(http->multi, socket, events, &count);
    for (CURLMsg *message; (message = curl_multi_info_read(http->multi, &count)) != NULL;) {
        Transfer *transfer = NULL;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
        finish(transfer, message->data.result);
    }
}

static gboolean on_socket(int fd, GIOCondition condition, gpointer http)
{
    act(http, fd,
        (condition & (G_IO_IN | G_IO_HUP) ? CURL_CSELECT_IN : 0) |
            (condition & G_IO_OUT ? CURL_CSELECT_OUT : 0) |
            (condition & G_IO_ERR ? CURL_CSELECT_ERR : 0));
    return G_SOURCE_CONTINUE;
}

static gboolean on_timer(gpointer data)
{
    Http *http = data;

    http->timer = 0;
    act(http, CURL_SOCKET_TIMEOUT, 0);
    return G_SOURCE_REMOVE;
}

static int watch_socket(CURL *easy, curl_socket_t socket, int what, void *data, void *unused)
{
    Http *http = data;
    GIOCondition wanted =
        (what & CURL_POLL_IN ? G_IO_IN : 0) | (what & CURL_POLL_OUT ? G_IO_OUT : 0);

    (void)easy;
    (void)unused;
    g_hash_table_remove(http->watches, GINT_TO_POINTER(socket));
    if (what != CURL_POLL_REMOVE)
        g_hash_table_insert(http->watches, GINT_TO_POINTER(socket),
                            GUINT_TO_POINTER(g_unix_fd_add(socket, wanted, on_socket, http)));
    return 0;
}

static int set_timer(CURLM *multi, long milliseconds, void *data)
{
    Http *http = data;

    (void)multi;
    g_clear_handle_id(&http->timer, g_source_remove);
    if (milliseconds >= 0)
        http->timer = g_timeout_add((guint)milliseconds, on_timer, http);
    return 0;
}

static void remove_source(gpointer id)
{
    g_source_remove(GPOINTER_TO_UINT(id));
}

Http *http_new(const char *ca_file)
{
    Http *http = g_new0(Http, 1);

    curl_global_init(CURL_GLOBAL_DEFAULT);
    http->ca_file = ca_file;
    http->watches = g_hash_table_new_full(NULL, NULL, NULL, remove_source);
    http->multi = curl_multi_init();
    curl_multi_setopt(http->multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
    curl_multi_setopt(http->multi, CURLMOPT_SOCKETDATA, http);
    curl_multi_setopt(http->multi, CURLMOPT_TIMERFUNCTION, set_timer);
    curl_multi_setopt(http->multi, CURLMOPT_TIMERDATA, http);
    curl_multi_setopt(http->multi, CURLMOPT_MAXCONNECTS, 8L);
    return http;
}

void http_free(Http *http)
{
    while (http->transfers.head != NULL)
        transfer_free(http->transfers.head->data);
    curl_multi_cleanup(http->multi);
    g_clear_handle_id(&http->timer, g_source_remove);
    g_hash_table_unref(http->watches);
    g_free(http);
}

static size_t on_bytes(char *bytes, size_t size, size_t count, void *data)
{
    GString *received = data;

    if (received->len + size * count > HTTP_REPLY_BYTES_MAX)
        return 0;
    g_string_append_len(received, bytes, (gssize)(size * count));
    return size * count;
}

static void set_request(Transfer *transfer, const HttpRequest *request)
{
    CURL *easy = transfer->easy;

    curl_easy_setopt(easy, CURLOPT_URL, request->url);
    curl_easy_setopt(easy, CURLOPT_CUSTOMREQUEST, request->method);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT, (long)request->seconds);
    /* Plain HTTP is allowed only on loopback, so it must not be taken anywhere else. */
    if (g_ascii_strncasecmp(request->url, "https:", 6) != 0)
        curl_easy_setopt(easy, CURLOPT_PROXY, "");
    if (request->token != NULL) {
        g_autofree char *header = g_strconcat("Authorization: Bearer ", request->token, NULL);
        transfer->headers = curl_slist_append(transfer->headers, g_strdelimit(header, "\r\n", ' '));
    }
    if (request->body != NULL) {
        transfer->headers = curl_slist_append(transfer->headers, "Content-Type: application/json");
        curl_easy_setopt(easy, CURLOPT_COPYPOSTFIELDS, request->body);
    }
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, transfer->headers);
    curl_easy_setopt(easy, CURLOPT_FOLLOWLOCATION,
                     (long)(request->token == NULL && request->body == NULL));
}

void http_send(Http *http, const HttpRequest *request, HttpDone *done, void *data)
{
    Transfer *transfer = g_new(Transfer, 1);
    CURL *easy = curl_easy_init();

    *transfer = (Transfer){
        .http = http, .easy = easy, .received = g_string_new(NULL), .done = done, .data = data};
    curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, transfer->error);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, on_bytes);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, transfer->received);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, PACKAGE_NAME "/" PACKAGE_VERSION);
    curl_easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "gzip");
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_MAXREDIRS, 5L);
    curl_easy_setopt(easy, CURLOPT_REDIR_PROTOCOLS_STR, "https");
    /* Otherwise, to drop a request waits for its DNS look-up to end. */
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
    if (http->ca_file != NULL)
        curl_easy_setopt(easy, CURLOPT_CAINFO, http->ca_file);
    set_request(transfer, request);
    g_queue_push_tail(&http->transfers, transfer);
    curl_multi_add_handle(http->multi, easy);
}

void http_cancel(Http *http, void *data)
{
    for (GList *link = http->transfers.head; link != NULL;) {
        Transfer *transfer = link->data;
        link = link->next;
        if (transfer->data == data)
            transfer_free(transfer);
    }
}
