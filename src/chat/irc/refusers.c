#include "chat/irc/refusers.h"

#include "chat/irc/members.h"
#include "chat/irc/places.h"

enum {
    ERR_NEEDREGGEDNICK = 477,
    ERR_NONONREG = 486,
    ERR_CANTSENDTOUSER = 531,
    ERR_TARGUMODEG = 716,
};

enum {
    /* How long a refusal may take to come from another server. */
    LATE_SECONDS = 10,
    UNCONFIRMED_BYTES_MAX = 8192,
};

void irc_refusers_note_speech(IrcPerson *person, const IrcChannel *channel)
{
    person->knows_of_refusal = FALSE;
    if (channel == NULL) {
        person->refuses = FALSE;
        return;
    }
    g_free(person->last_channel);
    person->last_channel = g_strdup(channel->name);
}

static gboolean may_yet_refuse(const IrcSession *session, const IrcPerson *person)
{
    return person->unconfirmed != NULL && session->ticks - person->written_tick <= LATE_SECONDS;
}

void irc_refusers_note_sent(IrcSession *session, IrcPerson *person, const char *text)
{
    g_autofree char *earlier =
        may_yet_refuse(session, person) ? g_strdup(person->unconfirmed) : NULL;

    g_free(person->unconfirmed);
    person->unconfirmed =
        g_strdup_printf("%s\n%.*s", text, UNCONFIRMED_BYTES_MAX, earlier != NULL ? earlier : "");
    person->written_tick = session->ticks;
    person->refuses = FALSE;
}

static gboolean is_refusal(int numeric)
{
    return numeric == ERR_NEEDREGGEDNICK || numeric == ERR_NONONREG ||
           numeric == ERR_CANTSENDTOUSER || numeric == ERR_TARGUMODEG;
}

/* They are told once for each time that they speak, so that nobody else can make the bot nag. */
static const IrcChannel *channel_to_tell(const IrcSession *session, const IrcPerson *person)
{
    const IrcChannel *channel = person->last_channel != NULL && !person->knows_of_refusal
                                    ? irc_channels_find_joined(session, person->last_channel)
                                    : NULL;

    return channel != NULL && irc_members_has(channel, person) ? channel : NULL;
}

void irc_refusers_report(IrcSession *session, IrcPerson *person, const char *lost,
                         const char *reason)
{
    const IrcChannel *channel = channel_to_tell(session, person);
    g_autofree char *room = channel != NULL ? irc_place_of_channel(session, channel) : NULL;
    ChatUser user = irc_person_user(session, person);

    if (!person->refusal_is_logged)
        irc_session_warn(session, "%s takes no private messages from the bot (%s)%s", person->nick,
                         reason,
                         session->options.account == NULL ? "; an account for it may help" : "");
    person->refusal_is_logged = person->refuses = TRUE;
    person->knows_of_refusal |= room != NULL;
    session->context.sink->shut_out(session->context.sink, &session->chat, &user, lost, room);
}

void irc_refusers_take_late(IrcSession *session, IrcPerson *person, const IrcMessage *message)
{
    if (!is_refusal(message->numeric) || !may_yet_refuse(session, person))
        return;

    g_autofree char *lost = g_steal_pointer(&person->unconfirmed);
    irc_refusers_report(session, person, lost, irc_message_last(message));
}
