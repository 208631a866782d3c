/* HTTP requests on the main loop, with libcurl. Certificates are always verified. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct Web Web;

typedef struct {
    const char *method;
    const char *url;
    const char *const *headers; /* Each is "Name: value", and NULL follows the last. */
    GBytes *body;               /* Or NULL. */
    guint seconds;
    gsize reply_bytes_max;
    gboolean follows_redirects; /* To https only. */
} WebRequest;

typedef struct {
    long status;       /* 0 if no whole answer came. */
    const char *fault; /* Why not, for the log; otherwise NULL. */
    gboolean too_large;
    GString *body; /* The callee may change it. */
    int64_t retry_after_seconds;
} WebReply;

typedef void WebDone(void *data, const WebReply *reply);

/* `ca_file` is NULL for the system's authorities, or else must outlive the result. */
Web *web_new(const char *ca_file);
void web_free(Web *web);

/* `done` is never called before this returns. */
void web_send(Web *web, const WebRequest *request, WebDone *done, void *data);

/* Drops the requests made with this data, without a call. Safe from a callback. */
void web_cancel(Web *web, void *data);
