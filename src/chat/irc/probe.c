/* It runs a session like the bot's own, which has no host and no memory, and looks at how that
 * fares. */
#include "chat/irc/probe.h"

#include "chat/irc/channels.h"
#include "chat/irc/connection.h"
#include "chat/irc/meters.h"

enum {
    /* The first use up the burst that servers allow, and the last is timed. */
    TRIAL_VOLLEYS = 3
};

#define tell(session, ...) chat_report((session)->options.title, __VA_ARGS__)

static void ignore_event(ChatSink *sink, Chat *chat, const ChatEvent *event)
{
    (void)sink;
    (void)chat;
    (void)event;
}

static void ignore_wake(ChatSink *sink)
{
    (void)sink;
}

static gboolean allow_nobody(ChatSink *sink, const char *address)
{
    (void)sink;
    (void)address;
    return FALSE;
}

static gboolean has_tried_all(const IrcSession *session)
{
    for (guint i = 0; i < session->channels->len; i++) {
        const IrcChannel *channel = session->channels->pdata[i];
        if (channel->state != IRC_CHANNEL_IN && channel->complaint == NULL)
            return FALSE;
    }
    return session->phase == IRC_ONLINE;
}

static gboolean is_idle(const IrcSession *session)
{
    return !session->pacer.waiting;
}

/* Whether that came about before the link failed. */
static gboolean await(const IrcSession *session, gboolean (*done)(const IrcSession *session))
{
    while (irc_connection_fault(session) == NULL && !done(session))
        g_main_context_iteration(NULL, TRUE);
    return irc_connection_fault(session) == NULL;
}

static void report_login(const IrcSession *session)
{
    const IrcOptions *options = &session->options;
    gboolean logged_in = session->login.authenticated && options->account != NULL;

    tell(session, "online as %s, %s%s, %s", session->nick,
         logged_in ? "logged in to the account " : "with no account",
         logged_in ? options->account : "", options->tls ? "over verified TLS" : "WITHOUT TLS");
    if (session->login.nicks_tried > 1)
        tell(session, "the nick %s is taken, perhaps by the running bot", options->nick);
    if (session->login.is_untried)
        tell(session, "the login was not tried, since it would take that nick from its holder");
    if (irc_login_knows_accounts(session))
        tell(session, "players are known by their account, as in ann@%s, or else by seat codes",
             options->network);
    else
        tell(session, "the server shows no accounts, so players are known by seat codes only");
    if (irc_meters_apply(session))
        tell(session,
             "the server limits each channel to a board in 5 s, unless the bot has voice (+v)");
    if (session->support.channels_max > 0)
        tell(session, "the server allows %d channels", session->support.channels_max);
}

static gboolean report_channel(const IrcSession *session, const IrcChannel *channel)
{
    if (channel->state != IRC_CHANNEL_IN) {
        tell(session, "%s: FAILED: %s", channel->name, channel->complaint);
        return FALSE;
    }
    tell(session, "%s: joined%s%s%s", channel->name,
         channel->founded ? "; nobody else is there" : "",
         channel->invite_only || channel->keyed ? "; its games are private" : "",
         channel->moderated ? "; it is moderated, so the bot needs voice (+v)" : "");
    return TRUE;
}

/* The seconds that the server takes over as many lines as a board has. */
static double time_volley(IrcSession *session)
{
    gint64 start = g_get_monotonic_time();

    for (int i = 0; i < IRC_VOLLEY_LINES; i++)
        irc_session_send(session, "PING :utttd");
    irc_pacer_hark(session);
    await(session, is_idle);
    return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

static void measure_rate(IrcSession *session)
{
    double seconds = 0;

    for (int i = 0; i < TRIAL_VOLLEYS && await(session, is_idle); i++)
        seconds = time_volley(session);
    if (irc_connection_fault(session) != NULL)
        return;
    if (seconds < 0.5)
        tell(session, "no flood limit was noticed%s",
             irc_meters_apply(session) ? " on the connection" : "");
    else
        tell(session, "flood limit: a board takes about %.0f s, and all games share that", seconds);
}

static ChatRoomUse no_use(ChatSink *sink G_GNUC_UNUSED, Chat *chat G_GNUC_UNUSED,
                          const char *place G_GNUC_UNUSED)
{
    return (ChatRoomUse){0};
}

gboolean irc_probe(const ConfigSection *section, World *world)
{
    ChatSink sink = {
        .event = ignore_event, .wake = ignore_wake, .allows = allow_nobody, .room_use = no_use};
    IrcSession *session =
        irc_connection_open(section, &(ChatContext){.sink = &sink, .world = world});

    session->quiet = session->is_trial = TRUE;

    gboolean well = await(session, has_tried_all);
    if (well) {
        report_login(session);
        for (guint i = 0; i < session->channels->len; i++)
            well &= report_channel(session, session->channels->pdata[i]);
        if (session->options.lines_per_minute == 0)
            measure_rate(session);
    }
    if (irc_connection_fault(session) != NULL) {
        tell(session, "FAILED: %s", irc_connection_fault(session));
        well = FALSE;
    }
    irc_session_free(session);
    return well;
}
