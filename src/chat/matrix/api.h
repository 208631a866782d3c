/* One account's requests to its homeserver, and its stored state.
 *
 * A request that is made after the state was written waits for the commit. So a sync token, a key
 * or a ratchet is always on disk before the server can act on it. */
#pragma once

#include "base/backoff.h"
#include "chat/account_state.h"
#include "chat/matrix/options.h"
#include "chat/matrix/transport.h"

enum {
    /* The longest that players wait, once a server is back. */
    API_OUTAGE_WAIT_MS = 15000,
    /* With that wait between them, about ten minutes' worth. */
    API_ERRORS_MAX = 45,
};

typedef struct {
    MatrixOptions options;
    ChatContext context;
    AccountState state;
    char *account; /* Its name in the database. */
    char *base;    /* The homeserver's URL, once it is known. */
    char *token;
    char *device;

    /* Called in place of a request's callback when the server no longer accepts the token. */
    void (*expired)(void *data);
    void *data;

    Transport *transport;
    GQueue calls;
    gboolean dirty; /* The state has been written since the last commit. */
} Api;

/* With no state in the context, nothing is remembered. */
void api_init(Api *api, const ConfigSection *section, const ChatContext *context);
void api_clear(Api *api);

/* A path under /_matrix/client/v3, in which each %s is percent-encoded. To be freed. */
char *api_path(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Takes over `path`, and `body` if that is not NULL. */
void api_call(Api *api, const char *method, char *path, Json *body, ReplyHandler *done, void *data);
/* The same, but it neither waits for a commit nor can be cancelled, and nobody hears its answer. */
void api_call_regardless(Api *api, const char *method, char *path, Json *body);
/* A GET that the server may hold for so long. */
void api_poll(Api *api, char *path, guint seconds, ReplyHandler *done, void *data);
/* A GET whose answer is an array, which the reply's body has as its "list". */
void api_list(Api *api, char *path, ReplyHandler *done, void *data);
/* Posts a file to the media repository. `type` must outlive the request. */
void api_upload(Api *api, GBytes *file, const char *type, guint seconds, ReplyHandler *done,
                void *data);
/* A GET of any URL, without the token. */
void api_fetch(Api *api, const char *url, ReplyHandler *done, void *data);

/* Drops the requests made with this data, or all if it is NULL. */
void api_cancel(Api *api, void *data);

/* Sends what waited for the commit. */
void api_committed(Api *api);

/* account_state_get(), for a value that is a JSON object. */
Json *api_recall(const Api *api, const char *prefix, const char *name);
/* account_state_put(), for a JSON value, which is borrowed. Also asks for a commit, and holds new
 * requests back until then. */
void api_remember(Api *api, const char *prefix, const char *name, Json *value);

/* The milliseconds to wait after a failed request: the back-off's next wait, or what the server
 * asked for if that is longer. `reply` may be NULL. */
guint api_retry_wait(Backoff *backoff, guint most_ms, const Reply *reply);

/* The failures of one request, over all its attempts. */
typedef struct {
    int refusals;
    int errors;
} Strikes;

/* Counts a failure, and says whether to stop trying. An outage is waited out. HTTP 500 is mostly
 * one too, but Synapse gives it to some content every time. */
gboolean api_gives_up(Strikes *strikes, int refusals_max, const Reply *reply);
