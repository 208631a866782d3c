/* Our requests to the server and to rooms, each with its deadline. */
#pragma once

#include "base/world.h"
#include "chat/xmpp/stream/link.h"

typedef struct Iqs Iqs;

/* `reply` is a result or an error, or NULL after the deadline. */
typedef void IqDone(void *data, Stanza *reply);

Iqs *iq_new(Link *link, const Options *options, World *world);
/* Open requests are dropped without a call. */
void iq_free(Iqs *iqs);

/* `to` is NULL for our own account. `payload` is XML. */
void iq_send(Iqs *iqs, const char *type, const char *to, const char *payload, IqDone *done,
             void *data);
/* The same, but appends the request for the caller to send. */
void iq_append(Iqs *iqs, GString *out, const char *type, const char *to, const char *payload,
               IqDone *done, void *data);

/* Drops the requests that were made with this data. `iqs` may be NULL. */
void iq_cancel(Iqs *iqs, void *data);
/* The same, but only those that would call `done`. */
void iq_cancel_calls(Iqs *iqs, IqDone *done, void *data);

/* Whether a request that would call `done` with this data awaits its reply. */
gboolean iq_is_open(const Iqs *iqs, IqDone *done, void *data);

/* For the callback of a request that our own server must answer. Returns whether there is a
 * `reply`, and abandons the link if there is none. */
gboolean iq_require_reply(Iqs *iqs, Stanza *reply);

void iq_take_reply(Iqs *iqs, Stanza *reply);
