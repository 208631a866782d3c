#include "chat/matrix/api.h"

#include <string.h>

#include "base/text.h"

enum {
    FIRST_WAIT_MS = 500,
    ERROR_CHARACTERS_MAX = 200,
};

typedef struct {
    Api *api;
    const char *method;
    char *url;
    GBytes *body;
    const char *type;
    guint seconds;
    gboolean signed_in;
    gboolean lists;
    gboolean held;
    ReplyHandler *done;
    void *data;
} Call;

void api_init(Api *api, const ConfigSection *section, const ChatContext *context)
{
    *api = (Api){.options = matrix_options_from(section), .context = *context};
    api->account = g_strconcat("matrix:", api->options.user, NULL);
    api->state = (AccountState){context->state, api->account};
    api->transport = transport_new(api->options.ca_file);
}

void api_clear(Api *api)
{
    api_cancel(api, NULL);
    transport_free(api->transport);
    g_strfreev(api->options.rooms);
    g_free(api->account);
    g_free(api->base);
    g_free(api->token);
    g_free(api->device);
}

char *api_path(const char *format, ...)
{
    GString *path = g_string_new("/_matrix/client/v3");
    va_list arguments;

    va_start(arguments, format);
    for (const char *at = format; *at != '\0'; at++) {
        if (*at != '%') {
            g_string_append_c(path, *at);
            continue;
        }
        at++;
        g_assert(*at == 's');
        g_string_append_uri_escaped(path, va_arg(arguments, const char *), NULL, FALSE);
    }
    va_end(arguments);
    return g_string_free(path, FALSE);
}

static void call_free(Call *call)
{
    g_queue_remove(&call->api->calls, call);
    transport_cancel(call->api->transport, call);
    g_bytes_unref(call->body);
    g_free(call->url);
    g_free(call);
}

static gboolean quotes(const char *text, const char *secret)
{
    return secret != NULL && strstr(text, secret) != NULL;
}

/* The fault with the server's own words for it, to be freed. Those are left out if they quote a
 * secret of the request. */
static char *explain(const Api *api, const Reply *reply)
{
    const char *words = value_text(reply->body, "error");

    if (words == NULL || !text_is_visible(words) || quotes(words, api->token) ||
        quotes(words, api->options.password))
        return g_strdup(reply->fault);

    g_autofree char *line = text_line(words, ERROR_CHARACTERS_MAX);
    return g_strdup_printf("%s: \"%s\"", reply->fault, line);
}

static void on_reply(void *data, const Reply *answer)
{
    Call call = *(Call *)data;
    g_autofree char *fault = answer->ok ? NULL : explain(call.api, answer);
    Reply reply = *answer;

    reply.fault = fault;
    call_free(data);
    if (call.signed_in && reply.status == 401 && strcmp(reply.code, "M_UNKNOWN_TOKEN") == 0)
        call.api->expired(call.api->data);
    else if (call.done != NULL)
        call.done(call.data, &reply);
}

static void start(Call *call)
{
    TransportRequest request = {call->method, call->url,  call->signed_in ? call->api->token : NULL,
                                call->body,   call->type, call->seconds,
                                call->lists};

    call->held = FALSE;
    transport_send(call->api->transport, &request, on_reply, call);
}

static void submit(Api *api, Call wanted)
{
    Call *call = g_memdup2(&wanted, sizeof wanted);

    call->api = api;
    call->held = TRUE;
    g_queue_push_tail(&api->calls, call);
    if (!api->dirty)
        start(call);
}

static Call to_homeserver(const Api *api, const char *method, char *path, ReplyHandler *done,
                          void *data)
{
    g_autofree char *owned = path;

    return (Call){.method = method,
                  .url = g_strconcat(api->base, owned, NULL),
                  .seconds = api->options.timeout_seconds,
                  .signed_in = api->token != NULL,
                  .done = done,
                  .data = data};
}

void api_call(Api *api, const char *method, char *path, Json *body, ReplyHandler *done, void *data)
{
    Call call = to_homeserver(api, method, path, done, data);
    const char *text = body != NULL ? value_write(body) : NULL;

    call.body = text != NULL ? g_bytes_new(text, strlen(text)) : NULL;
    call.type = "application/json";
    json_object_put(body);
    submit(api, call);
}

static void ignore(void *data G_GNUC_UNUSED, const Reply *reply G_GNUC_UNUSED)
{
}

void api_call_regardless(Api *api, const char *method, char *path, Json *body)
{
    g_autofree char *owned = path;
    g_autofree char *url = g_strconcat(api->base, owned, NULL);
    const char *text = value_write(body);
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));

    json_object_put(body);
    transport_send(api->transport,
                   &(TransportRequest){method, url, api->token, bytes, "application/json",
                                       api->options.timeout_seconds, FALSE},
                   ignore, api);
}

void api_poll(Api *api, char *path, guint seconds, ReplyHandler *done, void *data)
{
    Call call = to_homeserver(api, "GET", path, done, data);

    call.seconds += seconds;
    submit(api, call);
}

void api_list(Api *api, char *path, ReplyHandler *done, void *data)
{
    Call call = to_homeserver(api, "GET", path, done, data);

    call.lists = TRUE;
    submit(api, call);
}

void api_upload(Api *api, GBytes *file, const char *type, guint seconds, ReplyHandler *done,
                void *data)
{
    Call call = to_homeserver(api, "POST", g_strdup("/_matrix/media/v3/upload"), done, data);

    call.body = g_bytes_ref(file);
    call.type = type;
    call.seconds = MIN(call.seconds, seconds);
    submit(api, call);
}

void api_fetch(Api *api, const char *url, ReplyHandler *done, void *data)
{
    submit(api, (Call){.method = "GET",
                       .url = g_strdup(url),
                       .seconds = api->options.timeout_seconds,
                       .done = done,
                       .data = data});
}

void api_cancel(Api *api, void *data)
{
    for (GList *link = api->calls.head; link != NULL;) {
        Call *call = link->data;
        link = link->next;
        if (data == NULL || call->data == data)
            call_free(call);
    }
}

void api_committed(Api *api)
{
    api->dirty = FALSE;
    for (GList *link = api->calls.head; link != NULL; link = link->next) {
        if (((Call *)link->data)->held)
            start(link->data);
    }
}

Json *api_recall(const Api *api, const char *prefix, const char *name)
{
    g_autofree char *text = account_state_get(&api->state, prefix, name);

    return value_parse(text);
}

void api_remember(Api *api, const char *prefix, const char *name, Json *value)
{
    /* With no store there will be no commit for a request to wait for. */
    if (api->state.store == NULL)
        return;
    account_state_put(&api->state, prefix, name, value != NULL ? value_write(value) : NULL);
    api->dirty = TRUE;
    chat_wake(&api->context);
}

guint api_retry_wait(Backoff *backoff, guint most_ms, const Reply *reply)
{
    guint wait = backoff_next(backoff, FIRST_WAIT_MS, most_ms);

    return reply != NULL ? MAX(wait, reply->wait_ms) : wait;
}

gboolean api_gives_up(Strikes *strikes, int refusals_max, const Reply *reply)
{
    if (reply_is_refusal(reply))
        return ++strikes->refusals >= refusals_max;
    return reply->status == 500 && ++strikes->errors >= API_ERRORS_MAX;
}
