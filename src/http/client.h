/* HTTP requests on the main loop, with libcurl. Certificates are always verified. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct HttpClient HttpClient;

typedef struct {
    const char *method;
    const char *url;
    const char *const *headers; /* Each is "Name: value", and NULL follows the last. */
    GBytes *body;               /* Or NULL. */
    guint seconds;
    gsize reply_bytes_max;
    gboolean follows_redirects; /* To https only. */
} HttpRequest;

typedef struct {
    long status;       /* 0 if no whole answer came. */
    const char *fault; /* Why no answer came, for the log; or NULL. */
    gboolean too_large;
    GString *body; /* The callee may change it. */
    int64_t retry_after_seconds;
} HttpReply;

typedef void HttpDone(void *data, const HttpReply *reply);

/* `ca_file` has authorities to trust beside the system's. It may be NULL, and must outlive the
 * result. */
HttpClient *http_client_new(const char *ca_file);
void http_client_free(HttpClient *client);

/* `done` is never called before this returns. */
void http_client_send(HttpClient *client, const HttpRequest *request, HttpDone *done, void *data);

/* Drops the requests made with this data, without calling their `done`. Safe from a callback. */
void http_client_cancel(HttpClient *client, void *data);
