#include "chat/xmpp/server_clock.h"

/* Servers tell the time in whole seconds, so a smaller difference may be none. */
#define TOLERANCE (2 * SECOND)

ServerClock server_clock_new(const ChatContext *context)
{
    return (ServerClock){.context = context, .setting = chat_clock_setting(context)};
}

static int64_t present_lead(const ServerClock *clock)
{
    return clock->lead - chat_clock_step(clock->context, clock->setting);
}

/* Whether an answer that took so long, and showed this lead, is what the `supposed` lead gives. */
static gboolean bears_out(int64_t shown, int64_t delay, int64_t supposed)
{
    return supposed >= shown - TOLERANCE && supposed <= shown + delay + TOLERANCE;
}

static void on_time(void *data, Stanza *reply)
{
    ServerClock *clock = data;
    g_autofree char *text =
        stanza_text(stanza_child(stanza_child(reply, "time", NS_TIME), "utc", NULL));
    int64_t time = stanza_parse_time(text);
    int64_t shown = time - chat_now(clock->context);
    int64_t delay = chat_monotonic(clock->context) - clock->asked;

    if (time == 0 || !stanza_has(reply, "type", "result"))
        return;
    if (bears_out(shown, delay, 0))
        clock->lead = 0;
    else if (bears_out(shown, delay, present_lead(clock)))
        clock->lead = present_lead(clock);
    else
        clock->lead = shown;
    clock->setting = chat_clock_setting(clock->context);
}

void server_clock_ask(ServerClock *clock, Iqs *iqs, const char *domain)
{
    clock->asked = chat_monotonic(clock->context);
    iq_send(iqs, "get", domain, "<time xmlns='" NS_TIME "'/>", on_time, clock);
}

int64_t server_clock_now(const ServerClock *clock)
{
    return chat_now(clock->context) + present_lead(clock);
}

int64_t server_clock_to_ours(const ServerClock *clock, int64_t stamp)
{
    int64_t time = stamp - present_lead(clock);
    int64_t now = chat_now(clock->context);

    return CLAMP(time, 1, now);
}
