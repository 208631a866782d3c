#include "host/request.h"

#include "host/people.h"

static const char *sender_key(const Request *request)
{
    return people_key(&request->event->sender);
}

G_GNUC_PRINTF(2, 0)
static void answer(Request *request, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);

    say_reply(request->host, request->place, request->event->sender.name, text);
}

void request_reply(Request *request, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    answer(request, format, arguments);
    va_end(arguments);
}

gboolean request_hides_addresses(const Request *request)
{
    return request->event->place.anonymous && request->event->sender.address == NULL;
}

gboolean request_moderates(Request *request)
{
    if (!request->place->direct && !request->event->moderates &&
        !settings_is_admin(request->host->settings, request->event->sender.address))
        request_refuse(request, SAY_MODERATORS_ONLY);
    return !request->refused;
}

static gboolean is_too_fast(Request *request)
{
    Host *host = request->host;
    int limit = host->settings->commands_per_minute;
    ThrottleVerdict verdict =
        throttle_command(host->throttle, sender_key(request), limit, host_now(host));

    if (verdict == THROTTLE_WARN)
        request_reply(request, SAY_TOO_FAST, limit);
    return verdict != THROTTLE_PASS;
}

/* Boards do not count, since each makes the one before needless. Nor does a transcript fall behind.
 * The notice is the one message past the limit, so it cannot pile up in turn. */
static gboolean has_backlog(Request *request)
{
    int waiting = request->chat->traits & CHAT_TRANSCRIPT
                      ? 0
                      : store_outbox_count_words(request->host->store, request->place->id);

    if (waiting == BACKLOG_MAX)
        request_reply(request, SAY_BACKLOG, BACKLOG_MAX);
    return waiting >= BACKLOG_MAX &&
           !settings_is_admin(request->host->settings, request->event->sender.address);
}

gboolean request_admit(Request *request)
{
    if (!request->charged) {
        request->charged = TRUE;
        request->over_limit = has_backlog(request) || is_too_fast(request);
        request->refused |= request->over_limit;
    }
    return !request->over_limit;
}

void request_refuse(Request *request, const char *format, ...)
{
    va_list arguments;

    request->refused = TRUE;
    va_start(arguments, format);
    if (request_admit(request))
        answer(request, format, arguments);
    va_end(arguments);
}

void request_refuse_once(Request *request, const char *format, ...)
{
    const Command *command = request->line->command;
    g_autofree char *key =
        g_strdup_printf("%" PRId64 "\n%s\n%s\n%s", request->place->id, sender_key(request),
                        command ? command->name : "", format);
    va_list arguments;

    request->refused = TRUE;
    if (!request->place->direct &&
        !throttle_once_a_minute(request->host->throttle, key, host_now(request->host)))
        return;
    va_start(arguments, format);
    if (request_admit(request))
        answer(request, format, arguments);
    va_end(arguments);
}
