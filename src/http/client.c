#include "http/client.h"

#include "config.h"

#include <curl/curl.h>
#include <glib-unix.h>

/* Connections that requests may share. libcurl cannot be told to close them, so the only way to
 * stop using them is to begin a new pool. Each transfer holds a reference, and so does the client.
 */
typedef struct {
    CURLM *multi;
    GBytes *authorities; /* NULL for libcurl's own. */
    GHashTable *watches; /* Socket -> source id */
    guint timer;
} Pool;

struct HttpClient {
    const char *ca_file;
    Pool *pool; /* For new requests; NULL until one is made. */
    GQueue transfers;
};

typedef struct {
    HttpClient *client;
    Pool *pool;
    CURL *easy;
    struct curl_slist *headers;
    GBytes *sent;
    GString *received;
    gsize received_max;
    char error[CURL_ERROR_SIZE];
    HttpDone *done;
    void *data;
} Transfer;

static void pool_clear(gpointer data)
{
    Pool *pool = data;

    curl_multi_cleanup(pool->multi);
    g_clear_handle_id(&pool->timer, g_source_remove);
    g_hash_table_unref(pool->watches);
    g_bytes_unref(pool->authorities);
}

static void pool_release(Pool *pool)
{
    g_rc_box_release_full(pool, pool_clear);
}

static void transfer_free(Transfer *transfer)
{
    g_queue_remove(&transfer->client->transfers, transfer);
    curl_multi_remove_handle(transfer->pool->multi, transfer->easy);
    curl_easy_cleanup(transfer->easy);
    pool_release(transfer->pool);
    curl_slist_free_all(transfer->headers);
    g_bytes_unref(transfer->sent);
    if (transfer->received != NULL)
        g_string_free(transfer->received, TRUE);
    g_free(transfer);
}

static char *describe(const Transfer *transfer, CURLcode result)
{
    const char *detail = *transfer->error != '\0' ? transfer->error : curl_easy_strerror(result);

    if (result == CURLE_PEER_FAILED_VERIFICATION)
        return g_strdup_printf(
            "the certificate is not trusted (%s); install a valid one on the server, "
            "or set ca_file to the authority that signed it",
            detail);
    if (result == CURLE_WRITE_ERROR)
        return g_strdup_printf("an answer of more than %zu MiB", transfer->received_max >> 20);
    /* libcurl's details of these two errors hold a time in milliseconds. The log would take each
     * for a new fault, and repeat it. */
    if (result == CURLE_COULDNT_CONNECT || result == CURLE_OPERATION_TIMEDOUT)
        return g_strdup(curl_easy_strerror(result));
    return g_strdup(detail);
}

/* A time-out ends only one stream of an HTTP/2 connection, which libcurl would go on using, and
 * whatever killed one connection has probably killed the idle ones too. After a bad certificate, a
 * new pool reads the authorities again. */
static gboolean spoils_pool(CURLcode result)
{
    return result == CURLE_OPERATION_TIMEDOUT || result == CURLE_PEER_FAILED_VERIFICATION ||
           result == CURLE_SSL_CACERT_BADFILE;
}

static void finish(Transfer *transfer, CURLcode result)
{
    g_autoptr(GString) body = g_steal_pointer(&transfer->received);
    g_autofree char *fault = result != CURLE_OK ? describe(transfer, result) : NULL;
    HttpReply reply = {.fault = fault, .too_large = result == CURLE_WRITE_ERROR, .body = body};
    curl_off_t retry_after = 0;
    HttpDone *done = transfer->done;
    void *data = transfer->data;

    if (result == CURLE_OK)
        curl_easy_getinfo(transfer->easy, CURLINFO_RESPONSE_CODE, &reply.status);
    curl_easy_getinfo(transfer->easy, CURLINFO_RETRY_AFTER, &retry_after);
    reply.retry_after_seconds = retry_after;
    if (spoils_pool(result) && transfer->pool == transfer->client->pool)
        g_clear_pointer(&transfer->client->pool, pool_release);
    transfer_free(transfer);
    done(data, &reply);
}

static void act(Pool *pool, curl_socket_t socket, int events)
{
    int count = 0;

    g_rc_box_acquire(pool);
    curl_multi_socket_action(pool->multi, socket, events, &count);
    for (CURLMsg *message; (message = curl_multi_info_read(pool->multi, &count)) != NULL;) {
        Transfer *transfer = NULL;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
        finish(transfer, message->data.result);
    }
    pool_release(pool);
}

static gboolean on_socket(int fd, GIOCondition condition, gpointer pool)
{
    act(pool, fd,
        (condition & (G_IO_IN | G_IO_HUP) ? CURL_CSELECT_IN : 0) |
            (condition & G_IO_OUT ? CURL_CSELECT_OUT : 0) |
            (condition & G_IO_ERR ? CURL_CSELECT_ERR : 0));
    return G_SOURCE_CONTINUE;
}

static gboolean on_timer(gpointer data)
{
    Pool *pool = data;

    pool->timer = 0;
    act(pool, CURL_SOCKET_TIMEOUT, 0);
    return G_SOURCE_REMOVE;
}

static int watch_socket(CURL *easy, curl_socket_t socket, int what, void *data, void *unused)
{
    Pool *pool = data;
    GIOCondition wanted =
        (what & CURL_POLL_IN ? G_IO_IN : 0) | (what & CURL_POLL_OUT ? G_IO_OUT : 0);

    (void)easy;
    (void)unused;
    g_hash_table_remove(pool->watches, GINT_TO_POINTER(socket));
    if (what != CURL_POLL_REMOVE)
        g_hash_table_insert(pool->watches, GINT_TO_POINTER(socket),
                            GUINT_TO_POINTER(g_unix_fd_add(socket, wanted, on_socket, pool)));
    return 0;
}

static int set_timer(CURLM *multi, long milliseconds, void *data)
{
    Pool *pool = data;

    (void)multi;
    g_clear_handle_id(&pool->timer, g_source_remove);
    if (milliseconds >= 0)
        pool->timer = g_timeout_add((guint)milliseconds, on_timer, pool);
    return 0;
}

static void remove_source(gpointer id)
{
    g_source_remove(GPOINTER_TO_UINT(id));
}

static void append_file(GString *text, const char *path)
{
    g_autofree char *contents = NULL;

    if (path != NULL && g_file_get_contents(path, &contents, NULL, NULL) && *contents != '\0')
        g_string_append_printf(text, "%s\n", contents);
}

/* libcurl takes one bundle, in place of the system's, so the two are joined here. SSL_CERT_FILE
 * names the system's, as it does for OpenSSL and so for XMPP. */
static GBytes *read_authorities(CURL *easy, const char *ca_file)
{
    const char *bundle = g_getenv("SSL_CERT_FILE");

    if (bundle == NULL && ca_file == NULL)
        return NULL;

    g_autoptr(GString) text = g_string_new(NULL);
    if (bundle == NULL)
        curl_easy_getinfo(easy, CURLINFO_CAINFO, &bundle);
    append_file(text, bundle);
    append_file(text, ca_file);
    return text->len > 0 ? g_bytes_new(text->str, text->len) : NULL;
}

/* Takes over the authorities. */
static Pool *pool_new(GBytes *authorities)
{
    Pool *pool = g_rc_box_new0(Pool);

    pool->authorities = authorities;
    pool->watches = g_hash_table_new_full(NULL, NULL, NULL, remove_source);
    pool->multi = curl_multi_init();
    curl_multi_setopt(pool->multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
    curl_multi_setopt(pool->multi, CURLMOPT_SOCKETDATA, pool);
    curl_multi_setopt(pool->multi, CURLMOPT_TIMERFUNCTION, set_timer);
    curl_multi_setopt(pool->multi, CURLMOPT_TIMERDATA, pool);
    curl_multi_setopt(pool->multi, CURLMOPT_MAXCONNECTS, 8L);
    return pool;
}

HttpClient *http_client_new(const char *ca_file)
{
    HttpClient *client = g_new0(HttpClient, 1);

    curl_global_init(CURL_GLOBAL_DEFAULT);
    client->ca_file = ca_file;
    return client;
}

void http_client_free(HttpClient *client)
{
    while (client->transfers.head != NULL)
        transfer_free(client->transfers.head->data);
    g_clear_pointer(&client->pool, pool_release);
    g_free(client);
}

static size_t on_bytes(char *bytes, size_t size, size_t count, void *data)
{
    Transfer *transfer = data;

    if (transfer->received->len + size * count > transfer->received_max)
        return 0;
    g_string_append_len(transfer->received, bytes, (gssize)(size * count));
    return size * count;
}

static void set_request(Transfer *transfer, const HttpRequest *request)
{
    CURL *easy = transfer->easy;

    curl_easy_setopt(easy, CURLOPT_URL, request->url);
    curl_easy_setopt(easy, CURLOPT_CUSTOMREQUEST, request->method);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT, (long)request->seconds);
    curl_easy_setopt(easy, CURLOPT_FOLLOWLOCATION, (long)request->follows_redirects);
    /* Plain HTTP is allowed only on loopback, so it must not be taken anywhere else. */
    if (g_ascii_strncasecmp(request->url, "https:", 6) != 0)
        curl_easy_setopt(easy, CURLOPT_PROXY, "");
    for (const char *const *header = request->headers; *header != NULL; header++) {
        g_autofree char *line = g_strdup(*header);
        transfer->headers = curl_slist_append(transfer->headers, g_strdelimit(line, "\r\n", ' '));
    }
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, transfer->headers);
    if (request->body != NULL) {
        transfer->sent = g_bytes_ref(request->body);
        curl_easy_setopt(easy, CURLOPT_POSTFIELDSIZE, (long)g_bytes_get_size(transfer->sent));
        curl_easy_setopt(easy, CURLOPT_POSTFIELDS, g_bytes_get_data(transfer->sent, NULL));
    }
}

static void set_authorities(const Transfer *transfer)
{
    struct curl_blob blob = {.flags = CURL_BLOB_NOCOPY};

    if (transfer->pool->authorities == NULL)
        return;
    blob.data = (void *)g_bytes_get_data(transfer->pool->authorities, &blob.len);
    /* With some TLS libraries, GnuTLS among them, libcurl reads authorities only from a file. */
    if (curl_easy_setopt(transfer->easy, CURLOPT_CAINFO_BLOB, &blob) != CURLE_OK &&
        transfer->client->ca_file != NULL)
        curl_easy_setopt(transfer->easy, CURLOPT_CAINFO, transfer->client->ca_file);
}

void http_client_send(HttpClient *client, const HttpRequest *request, HttpDone *done, void *data)
{
    Transfer *transfer = g_new(Transfer, 1);
    CURL *easy = curl_easy_init();

    if (client->pool == NULL)
        client->pool = pool_new(read_authorities(easy, client->ca_file));
    *transfer = (Transfer){.client = client,
                           .pool = g_rc_box_acquire(client->pool),
                           .easy = easy,
                           .received = g_string_new(NULL),
                           .received_max = request->reply_bytes_max,
                           .done = done,
                           .data = data};
    curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, transfer->error);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, on_bytes);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, PACKAGE_NAME "/" PACKAGE_VERSION);
    curl_easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "gzip");
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_MAXREDIRS, 5L);
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(easy, CURLOPT_REDIR_PROTOCOLS_STR, "https");
    /* Without this, cancelling a request blocks until its DNS look-up ends. */
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
    set_authorities(transfer);
    set_request(transfer, request);
    g_queue_push_tail(&client->transfers, transfer);
    curl_multi_add_handle(transfer->pool->multi, easy);
}

void http_client_cancel(HttpClient *client, void *data)
{
    for (GList *link = client->transfers.head; link != NULL;) {
        Transfer *transfer = link->data;
        link = link->next;
        if (transfer->data == data)
            transfer_free(transfer);
    }
}
