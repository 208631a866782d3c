#include "chat/irc/pacer.h"

#include <string.h>

#include "chat/irc/channels.h"
#include "chat/irc/nickserv.h"
#include "chat/irc/outbound.h"

#define TOKEN "utttd-%u"
/* The servers of one network do not quite agree on the time. */
#define CLOCK_SKEW (2 * SECOND)

static void ping(IrcSession *session, const IrcSource *source)
{
    IrcPacer *pacer = &session->pacer;

    pacer->waiting = TRUE;
    pacer->source = source;
    pacer->sent_tick = session->ticks;
    irc_session_send(session, "PING :" TOKEN, ++pacer->serial);
}

void irc_pacer_run(IrcSession *session)
{
    static const IrcSource *const sources[] = {&irc_login_source, &irc_channels_source,
                                               &irc_outbound_source};
    IrcPacer *pacer = &session->pacer;

    if (session->phase != IRC_ONLINE || pacer->waiting || pacer->debt > 0)
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(sources); i++) {
        const IrcSource *source = sources[pacer->turn++ % G_N_ELEMENTS(sources)];
        int lines = source->fire(session);
        if (lines > 0) {
            pacer->debt += session->options.lines_per_minute > 0 ? 60 * (lines + 1) : 0;
            ping(session, source);
            return;
        }
    }
}

void irc_pacer_hark(IrcSession *session)
{
    if (session->phase >= IRC_WELCOMED && !session->pacer.waiting)
        ping(session, NULL);
}

/* For a server that does not stamp its PONG. If our clock has been stepped, nothing tells whether
 * it was right before or is right now. The earlier reading takes no live message for history. */
static int64_t guess_server_time(const IrcSession *session)
{
    int64_t step = chat_clock_step(&session->context, session->first_clock_setting);

    return chat_now(&session->context) - MAX(step, 0);
}

void irc_pacer_take_pong(IrcSession *session, const IrcMessage *message)
{
    IrcPacer *pacer = &session->pacer;
    g_autofree char *token = g_strdup_printf(TOKEN, pacer->serial);
    int64_t stamp = irc_message_time(message);
    int64_t live_since = (stamp != 0 ? stamp : guess_server_time(session)) - CLOCK_SKEW;

    if (!pacer->waiting || strcmp(irc_message_last(message), token) != 0)
        return;
    pacer->waiting = FALSE;
    if (session->phase == IRC_WELCOMED && !irc_nickserv_await(session))
        irc_login_finish(session, live_since);
    else if (pacer->source != NULL && pacer->source->land != NULL)
        pacer->source->land(session, live_since);
}

void irc_pacer_tick(IrcSession *session)
{
    IrcPacer *pacer = &session->pacer;

    pacer->debt = MAX(pacer->debt - session->options.lines_per_minute, 0);
    if (pacer->waiting && session->ticks - pacer->sent_tick > session->options.timeout_seconds)
        irc_session_fail(session, FALSE, "the server stopped answering");
    irc_pacer_run(session);
    if (session->ticks - session->heard_tick >= session->options.ping_seconds)
        irc_pacer_hark(session);
}
