#include "chat/irc/mutes.h"

#include "chat/irc/bans.h"
#include "chat/irc/places.h"

enum {
    RETRY_LEAST_MS = 5 * 1000,
    RETRY_MOST_MS = 300 * 1000,
    AFTER_CHANGE_SECONDS = 2,
};

/* Without multi-prefix, the bot may have voice that a higher rank has hidden. */
static gboolean surely_lacks_voice(const IrcSession *session, const IrcChannel *channel)
{
    return channel->moderated && channel->own_ranks == 0 &&
           (session->login.enabled & IRC_MULTI_PREFIX) != 0;
}

gboolean irc_mutes_may_try(const IrcSession *session, const IrcChannel *channel)
{
    return !surely_lacks_voice(session, channel) && channel->voice.retry_tick == 0;
}

gboolean irc_mutes_seems_muted(const IrcSession *session, const IrcChannel *channel)
{
    return channel->own_ranks == 0 && (channel->moderated || irc_bans_cover_bot(session, channel));
}

static void log_mute(IrcSession *session, IrcChannel *channel, const char *reason)
{
    if (!channel->voice.logged)
        irc_session_warn(session,
                         "%s: the bot may not speak there (%s), so its messages wait; give it "
                         "voice (+v)",
                         channel->name, reason);
    channel->voice.logged = TRUE;
}

static void clear_silencer(IrcSession *session, const IrcChannel *channel)
{
    g_autofree char *place = irc_place_of_channel(session, channel);

    silencers_clear(session->silencers, place);
}

static void note_silencer(IrcSession *session, const IrcChannel *channel, const char *identity)
{
    g_autofree char *place = irc_place_of_channel(session, channel);

    silencers_note(session->silencers, place, identity);
}

void irc_mutes_joined(IrcSession *session, IrcChannel *channel)
{
    if (surely_lacks_voice(session, channel))
        log_mute(session, channel, "+m");
    if (!irc_mutes_seems_muted(session, channel))
        clear_silencer(session, channel);
}

void irc_mutes_modes_changed(IrcSession *session, IrcChannel *channel, gboolean seemed_muted,
                             const char *identity)
{
    IrcVoice *voice = &channel->voice;
    gboolean seems_muted = irc_mutes_seems_muted(session, channel);

    voice->mode_changes++;
    g_free(voice->suspect);
    voice->suspect = seemed_muted ? NULL : g_strdup(identity);
    if (seems_muted && !seemed_muted)
        note_silencer(session, channel, identity);
    if (surely_lacks_voice(session, channel))
        log_mute(session, channel, "+m");
    if (seemed_muted && !seems_muted) {
        clear_silencer(session, channel);
        voice->retry_tick = 0;
        chat_wake(&session->context);
    }
    /* Any change may have lifted a mute of an unknown kind. A run of changes costs one try. */
    voice->retry_tick = MIN(voice->retry_tick, session->ticks + AFTER_CHANGE_SECONDS);
}

void irc_mutes_refused(IrcSession *session, IrcChannel *channel, const char *reason,
                       gboolean may_be_over)
{
    IrcVoice *voice = &channel->voice;
    int64_t wait = backoff_next(&voice->retry, RETRY_LEAST_MS, RETRY_MOST_MS) / SECOND;

    if (!voice->refused)
        note_silencer(session, channel, voice->suspect);
    voice->refused = TRUE;
    voice->retry_tick = session->ticks + (may_be_over ? AFTER_CHANGE_SECONDS : wait);
    log_mute(session, channel, reason);
}

void irc_mutes_heard(IrcSession *session, IrcChannel *channel)
{
    IrcVoice *voice = &channel->voice;

    if (voice->logged)
        irc_session_note(session, "%s: the bot may speak there again", channel->name);
    g_free(voice->suspect);
    *voice = (IrcVoice){.mode_changes = voice->mode_changes};
    clear_silencer(session, channel);
}

void irc_mutes_tick(IrcSession *session)
{
    for (guint i = 0; i < session->channels->len; i++) {
        IrcVoice *voice = &((IrcChannel *)session->channels->pdata[i])->voice;
        if (voice->retry_tick != 0 && session->ticks >= voice->retry_tick) {
            voice->retry_tick = 0;
            chat_wake(&session->context);
        }
    }
}
