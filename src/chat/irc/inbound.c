#include "chat/irc/inbound.h"

#include <string.h>

#include "chat/irc/bans.h"
#include "chat/irc/formatting.h"
#include "chat/irc/members.h"
#include "chat/irc/meters.h"
#include "chat/irc/mutes.h"
#include "chat/irc/outbound.h"
#include "chat/irc/places.h"
#include "chat/irc/refusers.h"
#include "chat/irc/relayed.h"
#include "chat/irc/strays.h"

#define CTCP '\001'

enum {
    RPL_EXCEPTLIST = 348,
    RPL_BANLIST = 367,
    FIRST_ERROR = 400,
    PING_BYTES_MAX = 400,
};

typedef void Handler(IrcSession *session, const IrcMessage *message);

static IrcChannel *channel_at(const IrcSession *session, const IrcMessage *message, int index)
{
    return irc_channels_find_joined(session, irc_message_param(message, index));
}

static IrcPerson *hear_sender(IrcSession *session, const IrcMessage *message)
{
    IrcPerson *person =
        message->mask != NULL ? irc_people_hear(session, message->nick, message->mask) : NULL;

    if (person != NULL && (session->login.enabled & IRC_ACCOUNT_TAG)) {
        g_autofree char *account = irc_message_tag(message, "account");
        irc_people_set_account(session, person, account);
    }
    return person;
}

/* NULL for a server, and for the bot itself. */
static const char *sender_identity(IrcSession *session, const IrcMessage *message)
{
    IrcPerson *person = hear_sender(session, message);

    return person != NULL ? irc_person_user(session, person).identities[0] : NULL;
}

/* A bouncer or a server replays what was said as soon as the bot connects or joins, and so before
 * the next PONG. One that takes longer shows it by a batch or by its stamps. */
static gboolean is_live(const IrcSession *session, const IrcChannel *channel,
                        const IrcMessage *message)
{
    g_autofree char *batch = irc_message_tag(message, "batch");
    int64_t stamp = irc_message_time(message);

    return session->phase == IRC_ONLINE && batch == NULL &&
           (channel == NULL || channel->state == IRC_CHANNEL_IN) &&
           (stamp == 0 || stamp >= (channel != NULL ? channel->live_since : session->live_since));
}

/* Someone with no account has no address, and is allowed if the whole network is. */
static gboolean is_allowed(const IrcSession *session, const IrcPerson *person)
{
    return chat_allows(&session->context, person->account != NULL
                                              ? irc_identity_address(person->account)
                                              : session->options.network);
}

static void emit(IrcSession *session, const IrcChannel *channel, IrcPerson *person,
                 const char *text)
{
    ChatEvent event = {.sender = irc_person_user(session, person),
                       .text = text,
                       .time = chat_now(&session->context)};
    g_autofree char *address = channel != NULL ? irc_place_of_channel(session, channel)
                                               : irc_place_of_person(event.sender.identities[0]);

    if (channel != NULL) {
        event.place = irc_channel_as_place(channel, address);
        event.place.nicks_only = !irc_login_knows_accounts(session);
        event.moderates = irc_members_may_moderate(session, channel, person);
    } else {
        event.place = (ChatPlace){.address = address,
                                  .direct = TRUE,
                                  .private = TRUE,
                                  .admitted = person->channels > 0 || is_allowed(session, person),
                                  .room = IRC_REALM};
    }
    session->context.sink->event(session->context.sink, &session->chat, &event);
}

/* Returns whether the line was relayed. Its nick is then no member's, even if one has the same. */
static gboolean take_relayed(IrcSession *session, const IrcChannel *channel,
                             const IrcMessage *message, const char *text)
{
    g_autofree char *identity = irc_relayed_identity(session, channel, message);

    if (identity == NULL || message->mask == NULL || !irc_is_nick(message->nick))
        return identity != NULL;

    g_autofree char *address = irc_place_of_channel(session, channel);
    ChatEvent event = {.place = irc_channel_as_place(channel, address),
                       .sender = {.identities = {identity}, .name = message->nick, .relayed = TRUE},
                       .text = text,
                       .time = chat_now(&session->context)};
    irc_bans_note_speaker(session, identity, message);
    session->context.sink->event(session->context.sink, &session->chat, &event);
    return TRUE;
}

static void count_line(IrcSession *session, const IrcChannel *channel, const IrcMessage *message)
{
    if (channel == NULL || !is_live(session, channel, message))
        return;

    g_autofree char *place = irc_place_of_channel(session, channel);
    irc_meters_note_heard(session, place);
}

static void take_notice(IrcSession *session, const IrcMessage *message)
{
    g_autofree char *target = irc_meters_read_notice(message);

    if (target != NULL)
        irc_outbound_dropped(session, target);
    else
        count_line(session, channel_at(session, message, 0), message);
}

static void take_privmsg(IrcSession *session, const IrcMessage *message)
{
    const IrcChannel *channel = channel_at(session, message, 0);
    const char *body = message->params[1];

    count_line(session, channel, message);
    if ((channel == NULL && !irc_session_is_me(session, message->params[0])) || *body == CTCP ||
        !is_live(session, channel, message))
        return;

    g_autofree char *text = irc_formatting_strip(body);
    if (channel != NULL && take_relayed(session, channel, message, text))
        return;

    IrcPerson *person = hear_sender(session, message);
    if (person == NULL)
        return;
    irc_bans_note_speaker(session, irc_person_user(session, person).identities[0], message);
    irc_refusers_note_speech(person, channel);
    emit(session, channel, person, text);
}

static void take_invite(IrcSession *session, const IrcMessage *message)
{
    const char *name = message->params[1];

    if (!irc_session_is_me(session, message->params[0]) || !irc_is_channel(name) ||
        !is_live(session, NULL, message))
        return;

    const IrcPerson *person = hear_sender(session, message);
    if (irc_channels_find(session, name) != NULL || (person != NULL && is_allowed(session, person)))
        irc_channels_invite(session, name, person);
    else
        irc_session_note(session, "ignored an invitation to %s: %s is not in allow", name,
                         message->nick);
}

static void take_join(IrcSession *session, const IrcMessage *message)
{
    IrcChannel *channel = irc_channels_find(session, message->params[0]);

    if (channel != NULL && irc_session_is_me(session, message->nick)) {
        g_free(session->mask);
        session->mask = g_strdup(message->mask);
        irc_channel_entered(session, channel);
        return;
    }
    if (irc_session_is_me(session, message->nick))
        irc_strays_enter(session, message->params[0]);
    if (channel == NULL || channel->state < IRC_CHANNEL_SYNCING)
        return;

    IrcPerson *person = irc_people_meet(session, message->nick, message->mask);
    if (person == NULL)
        return;
    irc_members_add(channel, person);
    if (message->count >= 3 && irc_login_knows_accounts(session))
        irc_people_set_account(session, person, message->params[1]);
}

static void take_exit(IrcSession *session, IrcChannel *channel, const char *nick)
{
    if (channel != NULL && irc_session_is_me(session, nick))
        irc_channel_removed(session, channel);
    else if (channel != NULL)
        irc_members_remove(session, channel, nick);
}

static void take_part(IrcSession *session, const IrcMessage *message)
{
    take_exit(session, channel_at(session, message, 0), message->nick);
}

static void take_kick(IrcSession *session, const IrcMessage *message)
{
    IrcChannel *channel = channel_at(session, message, 0);

    if (channel != NULL && irc_session_is_me(session, message->params[1])) {
        g_autofree char *place = irc_place_of_channel(session, channel);
        silencers_note(session->silencers, place, sender_identity(session, message));
    }
    take_exit(session, channel, message->params[1]);
}

/* A netsplit is a quit too: nothing proves who comes back from one. */
static void take_quit(IrcSession *session, const IrcMessage *message)
{
    irc_people_forget(session, message->nick);
    irc_login_note_free_nick(session, message->nick);
}

static void take_nick(IrcSession *session, const IrcMessage *message)
{
    if (irc_session_is_me(session, message->nick)) {
        irc_people_forget(session, message->params[0]);
        irc_login_rename(session, message->params[0]);
    } else {
        irc_people_rename(session, message->nick, message->params[0]);
        irc_login_note_free_nick(session, message->nick);
    }
}

static void note_account(IrcSession *session, const char *nick, const char *account)
{
    IrcPerson *person = irc_people_find(session, nick);

    if (person != NULL && person->channels > 0 && irc_login_knows_accounts(session))
        irc_people_set_account(session, person, account);
}

static void take_account(IrcSession *session, const IrcMessage *message)
{
    note_account(session, message->nick, message->params[0]);
}

static void take_who_reply(IrcSession *session, const IrcMessage *message)
{
    if (strcmp(message->params[1], IRC_WHO_TOKEN) == 0)
        note_account(session, message->params[2], message->params[3]);
}

static void take_names(IrcSession *session, const IrcMessage *message)
{
    IrcChannel *channel = channel_at(session, message, message->count - 2);

    if (channel != NULL)
        irc_members_take_names(session, channel, irc_message_last(message));
}

static void take_mode_change(IrcSession *session, const IrcMessage *message)
{
    IrcChannel *channel = channel_at(session, message, 0);

    if (channel == NULL)
        return;

    gboolean seemed_muted = irc_mutes_seems_muted(session, channel);
    irc_members_take_modes(session, channel, message, 1);
    irc_mutes_modes_changed(session, channel, seemed_muted, sender_identity(session, message));
}

static void take_modes(IrcSession *session, const IrcMessage *message)
{
    IrcChannel *channel = channel_at(session, message, 1);

    if (channel != NULL)
        irc_members_take_modes(session, channel, message, 2);
}

/* The list of quiets has its letter before each mask. */
static void take_list_entry(IrcSession *session, const IrcMessage *message)
{
    IrcChannel *channel = channel_at(session, message, 1);

    if (channel == NULL)
        return;
    if (message->numeric == RPL_BANLIST)
        irc_bans_take(&session->support, channel, 'b', TRUE, message->params[2]);
    else if (message->numeric == RPL_EXCEPTLIST)
        irc_bans_take(&session->support, channel, 'e', TRUE, message->params[2]);
    else
        irc_bans_take(&session->support, channel, 'q', TRUE, message->params[3]);
}

static void take_support(IrcSession *session, const IrcMessage *message)
{
    char mapping = session->support.last_capital;

    irc_support_take(&session->support, message);
    /* People are filed by it. */
    if (g_hash_table_size(session->people) > 0)
        session->support.last_capital = mapping;
}

static void take_version(IrcSession *session, const IrcMessage *message)
{
    irc_support_take_version(&session->support, message->params[2]);
}

static void take_ping(IrcSession *session, const IrcMessage *message)
{
    if (strlen(message->params[0]) <= PING_BYTES_MAX)
        irc_session_send(session, "PONG :%s", message->params[0]);
}

/* Servers differ in their numbers, but all name what was refused after the bot's nick. */
static void take_refusal(IrcSession *session, const IrcMessage *message)
{
    IrcChannel *channel = irc_channels_find(session, irc_message_param(message, 1));

    if (channel != NULL && channel->state == IRC_CHANNEL_JOINING)
        irc_channel_refused(session, channel, message);
    else
        irc_outbound_refused(session, message);
}

/* Under a ban, this follows another refusal. */
static void take_forward(IrcSession *session, const IrcMessage *message)
{
    irc_strays_expect(session, irc_message_param(message, 2));
    take_refusal(session, message);
}

static const struct {
    const char *command;
    int params_min;
    gboolean before_welcome;
    Handler *take;
} handlers[] = {
    {"PRIVMSG", 2, FALSE, take_privmsg},  {"PONG", 1, FALSE, irc_pacer_take_pong},
    {"JOIN", 1, FALSE, take_join},        {"PART", 1, FALSE, take_part},
    {"KICK", 2, FALSE, take_kick},        {"QUIT", 0, FALSE, take_quit},
    {"NICK", 1, FALSE, take_nick},        {"MODE", 2, FALSE, take_mode_change},
    {"ACCOUNT", 1, FALSE, take_account},  {"INVITE", 2, FALSE, take_invite},
    {"005", 2, FALSE, take_support},      {"324", 3, FALSE, take_modes},
    {"348", 3, FALSE, take_list_entry},   {"353", 3, FALSE, take_names},
    {"354", 4, FALSE, take_who_reply},    {"367", 3, FALSE, take_list_entry},
    {"728", 4, FALSE, take_list_entry},   {"PING", 1, TRUE, take_ping},
    {"CAP", 3, TRUE, irc_login_take_cap}, {"ERROR", 0, TRUE, irc_login_take_error},
    {"NOTICE", 2, FALSE, take_notice},    {"004", 3, FALSE, take_version},
    {"470", 2, FALSE, take_forward},
};

void irc_inbound_take(IrcSession *session, const IrcMessage *message)
{
    gboolean welcomed = session->phase >= IRC_WELCOMED;

    for (gsize i = 0; i < G_N_ELEMENTS(handlers); i++) {
        if (strcmp(handlers[i].command, message->command) != 0)
            continue;
        if (message->count >= handlers[i].params_min && (welcomed || handlers[i].before_welcome))
            handlers[i].take(session, message);
        return;
    }
    if (!welcomed)
        irc_login_take(session, message);
    else if (message->numeric >= FIRST_ERROR)
        take_refusal(session, message);
}
