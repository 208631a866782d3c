#include "chat/irc/channels.h"

#include <string.h>

#include "base/log.h"
#include "chat/irc/bans.h"
#include "chat/irc/members.h"
#include "chat/irc/mutes.h"
#include "chat/irc/places.h"

/* Before the name of a channel that the bot was invited to. The value is its key, or "". */
#define STORED "channel:"

enum {
    ERR_LINKCHANNEL = 470,
    CHANNELS_MAX = 100,
    /* Beyond this, a refused inviter is not told, so that many of them cannot delay the boards. */
    ERRANDS_MAX = 3,
    REJOIN_LEAST_MS = 5 * 1000,
    REJOIN_MOST_MS = 300 * 1000,
    /* An invited channel is left once it has been empty for longer than any netsplit lasts. */
    EMPTY_SECONDS = 24 * 3600,
};

static void channel_free(gpointer data)
{
    IrcChannel *channel = data;

    g_hash_table_unref(channel->members);
    g_ptr_array_unref(channel->bans);
    g_free(channel->voice.suspect);
    g_free(channel->name);
    g_free(channel->key);
    g_free(channel->complaint);
    g_free(channel);
}

IrcChannel *irc_channels_find(const IrcSession *session, const char *name)
{
    for (guint i = 0; i < session->channels->len; i++) {
        IrcChannel *channel = session->channels->pdata[i];
        if (irc_support_same(&session->support, channel->name, name))
            return channel;
    }
    return NULL;
}

IrcChannel *irc_channels_find_joined(const IrcSession *session, const char *name)
{
    IrcChannel *channel = irc_channels_find(session, name);

    return channel != NULL && channel->state >= IRC_CHANNEL_SYNCING ? channel : NULL;
}

static IrcChannel *add(IrcSession *session, const char *name)
{
    IrcChannel *channel = g_new(IrcChannel, 1);

    *channel = (IrcChannel){.name = g_strdup(name),
                            .members = g_hash_table_new(NULL, NULL),
                            .bans = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(session->channels, channel);
    return channel;
}

static void store(IrcSession *session, const char *name, const char *value)
{
    account_state_put(&session->state, STORED, name, value);
    chat_wake(&session->context);
}

void irc_channels_init(IrcSession *session)
{
    g_auto(GStrv) invited = account_state_list(&session->state, STORED);

    session->channels = g_ptr_array_new_with_free_func(channel_free);
    for (char **name = invited; *name != NULL; name++) {
        g_autofree char *value = account_state_get(&session->state, STORED, *name);
        if (irc_is_channel(*name) && value != NULL)
            add(session, *name)->key = irc_is_key(value) ? g_steal_pointer(&value) : NULL;
    }
    irc_channels_configure(session, session->options.rooms);
}

void irc_channel_set_key(IrcSession *session, IrcChannel *channel, const char *key)
{
    if (g_strcmp0(key, channel->key) == 0)
        return;
    g_free(channel->key);
    channel->key = g_strdup(key);
    if (!channel->configured)
        store(session, channel->name, key != NULL ? key : "");
}

void irc_channel_complain(IrcSession *session, IrcChannel *channel, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (log_is_news(&channel->complaint, text))
        irc_session_warn(session, "%s: %s", channel->name, text);
}

static void reset(IrcSession *session, IrcChannel *channel)
{
    if (channel->state == IRC_CHANNEL_IN && session->ticks - channel->in_since_tick > 60)
        backoff_reset(&channel->rejoin);
    irc_members_clear(session, channel);
    channel->state = IRC_CHANNEL_OUT;
    channel->due_tick = 0;
    channel->in_volley = FALSE;
    channel->invite_only = channel->keyed = channel->colourless = channel->moderated = FALSE;
    channel->colours_doubted = FALSE;
    channel->own_ranks = 0;
    g_free(channel->voice.suspect);
    channel->voice = (IrcVoice){.logged = channel->voice.logged};
}

void irc_channels_reset(IrcSession *session)
{
    for (guint i = 0; i < session->channels->len; i++)
        reset(session, session->channels->pdata[i]);
    g_queue_clear_full(&session->errands, g_free);
}

static void forget(IrcSession *session, IrcChannel *channel)
{
    g_autofree char *place = irc_place_of_channel(session, channel);

    invitations_forget_room(session->invitations, place);
    silencers_forget_room(session->silencers, place);
    reset(session, channel);
    store(session, channel->name, NULL);
    g_ptr_array_remove(session->channels, channel);
}

void irc_channel_leave(IrcSession *session, IrcChannel *channel)
{
    if (channel->state != IRC_CHANNEL_OUT)
        g_queue_push_tail(&session->errands, g_strconcat("PART ", channel->name, NULL));
    irc_session_note(session, "left %s", channel->name);
    forget(session, channel);
}

static gboolean is_among(const IrcSession *session, const char *const *names, const char *name)
{
    while (*names != NULL && !irc_support_same(&session->support, *names, name))
        names++;
    return *names != NULL;
}

/* Those that are listed come first, since a server allows a client few channels. */
void irc_channels_configure(IrcSession *session, const char *const *names)
{
    for (guint i = session->channels->len; i-- > 0;) {
        IrcChannel *channel = session->channels->pdata[i];
        if (channel->configured && !is_among(session, names, channel->name))
            irc_channel_leave(session, channel);
    }
    for (guint i = g_strv_length((GStrv)names); i-- > 0;) {
        IrcChannel *channel = irc_channels_find(session, names[i]);
        guint index = 0;

        /* The config decides from now on, so that taking it off the list keeps the bot out. */
        if (channel == NULL)
            channel = add(session, names[i]);
        else if (!channel->configured)
            store(session, channel->name, NULL);
        channel->configured = TRUE;
        if (channel->state == IRC_CHANNEL_OUT)
            channel->due_tick = 0;
        g_ptr_array_find(session->channels, channel, &index);
        g_ptr_array_insert(session->channels, 0, g_ptr_array_steal_index(session->channels, index));
    }
}

/* The operator can mend a configured channel without restarting the bot. Any other is tried again
 * only for a few minutes, and only if its trouble `may_pass`. */
static void retry_or_forget(IrcSession *session, IrcChannel *channel, const char *trouble,
                            gboolean may_pass)
{
    gboolean again = channel->configured || (may_pass && channel->rejoin.last_ms < REJOIN_MOST_MS);

    irc_channel_complain(session, channel, "%s (%s)", trouble,
                         again ? "will keep trying" : "forgotten until an invitation");
    if (!again) {
        forget(session, channel);
        return;
    }
    reset(session, channel);
    channel->due_tick =
        session->ticks + backoff_next(&channel->rejoin, REJOIN_LEAST_MS, REJOIN_MOST_MS) / SECOND;
}

typedef struct {
    int numeric;
    gboolean may_pass;
    const char *advice;
} Refusal;

static Refusal explain(int numeric)
{
    static const Refusal refusals[] = {
        {403, FALSE, "check its name, or create it"},
        {405, FALSE, "list fewer channels in rooms, or have the server's limit raised"},
        {437, TRUE, "wait for the netsplit to heal"},
        {ERR_LINKCHANNEL, FALSE, "to play there, list that one in rooms"},
        {471, TRUE, "raise its limit (+l), or see what else its modes ask for"},
        {473, FALSE, "invite the bot, or give it an invite exception (+I)"},
        {474, FALSE, "lift the ban"},
        {475, FALSE, "put its key in room_keys, and restart"},
        {477, FALSE,
         "give the bot an account, with account and password, and login if there is no SASL"},
        {480, TRUE, "wait for its limit on joins to pass"},
        {489, FALSE, "set tls = yes"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++) {
        if (refusals[i].numeric == numeric)
            return refusals[i];
    }
    return (Refusal){numeric, FALSE, "ask its operators to let the bot in"};
}

void irc_channel_refused(IrcSession *session, IrcChannel *channel, const IrcMessage *message)
{
    Refusal refusal = explain(message->numeric);
    g_autofree char *trouble =
        message->numeric == ERR_LINKCHANNEL && message->count > 3
            ? g_strdup_printf("sent the bot on to %s (%s): %s", message->params[2],
                              irc_message_last(message), refusal.advice)
            : g_strdup_printf("refused the bot (%s): %s", irc_message_last(message),
                              refusal.advice);

    /* The key that it showed earlier may be older than the one in the config. */
    if (channel->configured && !refusal.may_pass)
        irc_channel_set_key(session, channel, NULL);
    retry_or_forget(session, channel, trouble, refusal.may_pass);
}

void irc_channel_removed(IrcSession *session, IrcChannel *channel)
{
    retry_or_forget(session, channel,
                    channel->configured ? "the bot was kicked; to keep it out, change rooms"
                                        : "the bot was kicked, and its games are kept",
                    FALSE);
}

void irc_channel_entered(IrcSession *session, IrcChannel *channel)
{
    gboolean in_volley = channel->in_volley && channel->state == IRC_CHANNEL_JOINING;

    reset(session, channel);
    g_ptr_array_set_size(channel->bans, 0);
    channel->state = IRC_CHANNEL_SYNCING;
    channel->in_volley = in_volley;
}

/* Someone with no account can change their nick at will, and a user name that begins with "~". */
static const char *inviter_key(const IrcPerson *inviter)
{
    const char *host = strchr(inviter->mask, '@');

    if (inviter->account != NULL)
        return inviter->account;
    return *inviter->mask == '~' && host != NULL ? host : inviter->mask;
}

static gboolean is_full(const IrcSession *session)
{
    int most = session->support.channels_max;

    return (int)session->channels->len >= (most > 0 ? MIN(most, CHANNELS_MAX) : CHANNELS_MAX);
}

static GPtrArray *invited_places(const IrcSession *session)
{
    GPtrArray *places = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < session->channels->len; i++) {
        const IrcChannel *channel = session->channels->pdata[i];
        if (!channel->configured)
            g_ptr_array_add(places, irc_place_of_channel(session, channel));
    }
    return places;
}

/* Returns whether the bot is to join a new channel, for which it may have left another. */
static gboolean admit(IrcSession *session, const char *name, const IrcPerson *inviter)
{
    g_autofree char *place = irc_place_of_name(session, name);
    g_autoptr(GPtrArray) places = invited_places(session);
    InvitationVerdict verdict =
        invitations_judge(session->invitations, &(Invitation){.place = place,
                                                              .inviter = inviter_key(inviter),
                                                              .rooms = places,
                                                              .is_full = is_full(session)});

    if (verdict.leave != NULL)
        irc_channel_leave(session, irc_place_channel(session, verdict.leave));
    if (verdict.is_news)
        irc_session_note(session, "declined an invitation to %s by %s: \"%s\"", name, inviter->nick,
                         verdict.refusal);
    if (verdict.is_news && session->errands.length < ERRANDS_MAX)
        g_queue_push_tail(&session->errands, g_strdup_printf("NOTICE %s :I will not join %s: %s.",
                                                             inviter->nick, name, verdict.refusal));
    return verdict.refusal == NULL;
}

void irc_channels_invite(IrcSession *session, const char *name, const IrcPerson *inviter)
{
    IrcChannel *channel = irc_channels_find(session, name);

    if (channel != NULL ? channel->state != IRC_CHANNEL_OUT : !admit(session, name, inviter))
        return;
    irc_session_note(session, "invited to %s by %s", name,
                     inviter != NULL ? inviter->nick : "the server");
    if (channel == NULL) {
        channel = add(session, name);
        channel->is_new = TRUE;
        store(session, name, "");
    }
    channel->due_tick = 0;
}

void irc_channels_tick(IrcSession *session)
{
    for (guint i = session->channels->len; i-- > 0;) {
        IrcChannel *channel = session->channels->pdata[i];
        if (channel->state == IRC_CHANNEL_JOINING && !channel->in_volley &&
            session->ticks > channel->due_tick)
            retry_or_forget(session, channel, "no answer to joining; check its name", TRUE);
        else if (channel->state == IRC_CHANNEL_IN && g_hash_table_size(channel->members) > 0)
            channel->due_tick = session->ticks + EMPTY_SECONDS;
        else if (channel->state == IRC_CHANNEL_IN && !channel->configured &&
                 session->ticks >= channel->due_tick)
            irc_channel_leave(session, channel);
    }
}

static int describe(IrcSession *session, IrcChannel *channel)
{
    g_autofree char *lists = irc_bans_letters(&session->support);

    channel->in_volley = TRUE;
    irc_session_send(session, "MODE %s", channel->name);
    irc_session_send(session, "MODE %s %s", channel->name, lists);
    if (!session->support.has_whox || !irc_login_knows_accounts(session))
        return 2;
    irc_session_send(session, "WHO %s %%tna," IRC_WHO_TOKEN, channel->name);
    return 3;
}

static int join(IrcSession *session, IrcChannel *channel)
{
    const char *key =
        channel->key != NULL ? channel->key : irc_options_key(&session->options, channel->name);

    channel->state = IRC_CHANNEL_JOINING;
    channel->due_tick = session->ticks + session->options.timeout_seconds;
    irc_session_send(session, "JOIN %s%s%s", channel->name, key != NULL ? " " : "",
                     key != NULL ? key : "");
    return 1 + describe(session, channel);
}

static int fire(IrcSession *session)
{
    g_autofree char *errand = g_queue_pop_head(&session->errands);

    if (errand != NULL) {
        irc_session_send(session, "%s", errand);
        return 1;
    }
    for (guint i = 0; i < session->channels->len; i++) {
        IrcChannel *channel = session->channels->pdata[i];
        if (channel->state == IRC_CHANNEL_SYNCING)
            return describe(session, channel);
        if (channel->state == IRC_CHANNEL_OUT && session->ticks >= channel->due_tick)
            return join(session, channel);
    }
    return 0;
}

static void report_arrival(IrcSession *session, IrcChannel *channel)
{
    g_autofree char *address = irc_place_of_channel(session, channel);
    ChatPlace place = irc_channel_as_place(channel, address);

    channel->is_new = FALSE;
    session->context.sink->arrived(session->context.sink, &session->chat, &place, NULL);
}

/* A bouncer answers a PING itself, so the bot's JOIN may yet come. */
static void land(IrcSession *session, int64_t live_since)
{
    for (guint i = 0; i < session->channels->len; i++) {
        IrcChannel *channel = session->channels->pdata[i];
        if (channel->in_volley && channel->state == IRC_CHANNEL_SYNCING) {
            channel->state = IRC_CHANNEL_IN;
            channel->live_since = live_since;
            channel->in_since_tick = session->ticks;
            channel->due_tick = session->ticks + EMPTY_SECONDS;
            channel->founded = g_hash_table_size(channel->members) == 0;
            g_clear_pointer(&channel->complaint, g_free);
            irc_session_note(session, "joined %s as %s", channel->name, session->nick);
            irc_mutes_joined(session, channel);
            if (channel->is_new)
                report_arrival(session, channel);
            chat_wake(&session->context);
        }
        channel->in_volley = FALSE;
    }
}

const IrcSource irc_channels_source = {fire, land};
