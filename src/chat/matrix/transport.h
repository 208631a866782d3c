/* Requests to a homeserver, and its answers as JSON. */
#pragma once

#include "chat/matrix/value.h"

typedef struct Transport Transport;

enum {
    TRANSPORT_REPLY_BYTES_MAX = 64 << 20
};

typedef struct {
    long status;       /* 0 if no answer came. */
    Json *body;        /* NULL unless it was a JSON object. */
    gboolean ok;       /* 200, with such a body. */
    const char *code;  /* Matrix's errcode, or "". */
    const char *fault; /* For the log, when not ok. */
    guint wait_ms;     /* What the server asks us to wait, or 0. */
    gsize bytes;       /* The size of the body as it came. */
    gboolean too_large;
} Reply;

/* The reply; but failed, if it seems to have succeeded and lacks a member of that type. */
Reply reply_expecting(const Reply *reply, const char *key, json_type type);

/* Whether the server itself has said no, as against being busy, broken or out of reach. */
gboolean reply_is_refusal(const Reply *reply);

typedef void ReplyHandler(void *data, const Reply *reply);

typedef struct {
    const char *method;
    const char *url;
    const char *token; /* Or NULL. Redirects are followed only on a GET without one. */
    GBytes *body;      /* Or NULL. */
    const char *type;  /* The body's media type. */
    guint seconds;
    gboolean lists; /* A good answer is an array, which the reply's body has as its "list". */
} TransportRequest;

Transport *transport_new(const char *ca_file);
void transport_free(Transport *transport);

/* `done` is never called before this returns. */
void transport_send(Transport *transport, const TransportRequest *request, ReplyHandler *done,
                    void *data);

/* Drops the requests made with this data, without a call. Safe from a callback. */
void transport_cancel(Transport *transport, void *data);

/* Whether the URL is https, or http to this machine. */
gboolean transport_url_is_safe(const char *url);
