/* The IRC account as the host sees it. */
#include "chat/irc/irc.h"

#include <string.h>

#include "chat/irc/bans.h"
#include "chat/irc/connection.h"
#include "chat/irc/members.h"
#include "chat/irc/outbound.h"
#include "chat/irc/places.h"
#include "chat/irc/probe.h"

/* A link can be dead for minutes before a ping shows it, so silence proves nothing. */
static int64_t heard_until(Chat *chat, const char *place)
{
    const IrcSession *session = (IrcSession *)chat;
    const IrcChannel *channel = place != NULL ? irc_place_channel(session, place) : NULL;

    if (session->phase != IRC_ONLINE || (channel != NULL && channel->state != IRC_CHANNEL_IN))
        return 0;
    return chat_wall_time(&session->context, session->heard_at);
}

static void hark(Chat *chat, const char *place)
{
    (void)place;
    irc_pacer_hark((IrcSession *)chat);
}

static const char *silenced_by(Chat *chat, const char *place)
{
    return silencers_find(((IrcSession *)chat)->silencers, place);
}

static gboolean is_banned(Chat *chat, const char *place, const char *identity)
{
    const IrcSession *session = (IrcSession *)chat;
    const IrcChannel *channel = irc_place_channel(session, place);

    return channel != NULL && irc_bans_cover(session, channel, identity);
}

static const char *own_name(Chat *chat, const char *place)
{
    (void)place;
    return ((IrcSession *)chat)->nick;
}

static const char *name_of(Chat *chat, const char *place, const char *identity)
{
    const IrcSession *session = (IrcSession *)chat;
    const IrcChannel *channel = irc_place_channel(session, place);
    const IrcPerson *person = irc_people_by_identity(session, identity);

    if (irc_place_is_channel(place) && (channel == NULL || !irc_members_has(channel, person)))
        return NULL;
    return person != NULL ? person->nick : NULL;
}

static gboolean share_a_channel(const IrcSession *session, const IrcPerson *one,
                                const IrcPerson *other)
{
    for (guint i = 0; i < session->channels->len; i++) {
        const IrcChannel *channel = session->channels->pdata[i];
        if (irc_members_has(channel, one) && irc_members_has(channel, other))
            return TRUE;
    }
    return FALSE;
}

/* In private, anyone can be named, as anyone can be asked after with WHOIS. But a list of names
 * would show who is in a secret channel. */
static void people(Chat *chat, const char *place, const char *key, ChatVisitor *visit, void *data)
{
    const IrcSession *session = (IrcSession *)chat;
    const IrcChannel *channel = irc_place_channel(session, place);
    const IrcPerson *asker = irc_place_person(session, place);
    g_autoptr(GList) all = channel != NULL ? g_hash_table_get_keys(channel->members)
                           : asker != NULL ? g_hash_table_get_values(session->people)
                                           : NULL;

    for (GList *link = all; link != NULL; link = link->next) {
        IrcPerson *person = link->data;
        if (key != NULL ? !g_str_is_ascii(person->nick) || !g_ascii_strcasecmp(person->nick, key)
                        : channel != NULL || share_a_channel(session, asker, person)) {
            ChatUser user = irc_person_user(session, person);
            visit(data, &user);
        }
    }
}

static void by_address(Chat *chat, const char *text, ChatVisitor *visit, void *data)
{
    const IrcSession *session = (IrcSession *)chat;
    const char *at = strchr(text, '@');

    if (at == NULL || g_ascii_strcasecmp(at + 1, session->options.network) != 0 ||
        !irc_login_knows_accounts(session))
        return;

    g_autofree char *account = g_strndup(text, (gsize)(at - text));
    g_autofree char *identity = irc_identity_of(session, account);
    const char *address = irc_identity_address(identity);
    const char *own = session->options.account;
    if (irc_is_nick(account) && (own == NULL || g_ascii_strcasecmp(own, account) != 0))
        visit(data, &(ChatUser){.identities = {identity}, .name = address, .address = address});
}

static char *whisper_place(Chat *chat, const char *room, const char *identity)
{
    (void)chat;
    (void)room;
    return irc_place_of_person(identity);
}

static ChatDirectState direct_state(Chat *chat, const char *place, const char *room)
{
    const IrcPerson *person = irc_place_person((IrcSession *)chat, place);

    (void)room;
    return person != NULL && person->refuses ? CHAT_DIRECT_UNFIT : CHAT_DIRECT_OPEN;
}

static void set_rooms(Chat *chat, const char *const *rooms)
{
    irc_channels_configure((IrcSession *)chat, rooms);
}

static gboolean is_configured(Chat *chat, const char *place)
{
    const IrcChannel *channel = irc_place_channel((IrcSession *)chat, place);

    return channel != NULL && channel->configured;
}

static ChatLeaving leave(Chat *chat, const char *place, const char *name)
{
    IrcSession *session = (IrcSession *)chat;
    IrcChannel *channel =
        place != NULL ? irc_place_channel(session, place) : irc_channels_find(session, name);

    if (channel == NULL)
        return CHAT_WAS_NOT_THERE;

    ChatLeaving leaving = channel->configured ? CHAT_LEFT_FOR_NOW : CHAT_LEFT;
    irc_channel_leave(session, channel);
    return leaving;
}

static void close_chat(Chat *chat)
{
    irc_session_free((IrcSession *)chat);
}

Chat *irc_chat(IrcSession *session)
{
    static const ChatOps ops = {
        .ready = irc_outbound_ready,
        .send = irc_outbound_send,
        .commit = irc_outbound_release,
        .rollback = irc_outbound_roll_back,
        .heard_until = heard_until,
        .hark = hark,
        .silenced_by = silenced_by,
        .is_banned = is_banned,
        .own_name = own_name,
        .name_of = name_of,
        .people = people,
        .by_address = by_address,
        .whisper_place = whisper_place,
        .direct_state = direct_state,
        .set_rooms = set_rooms,
        .is_configured = is_configured,
        .leave = leave,
        .free = close_chat,
    };

    session->chat.ops = &ops;
    session->chat.realm = IRC_REALM;
    session->chat.traits = CHAT_PINGS_BY_NAME | CHAT_KNOWS_PRESENCE | CHAT_COUNTS_LINES |
                           CHAT_SHOWS_INKS | CHAT_TEXT_ONLY;
    return &session->chat;
}

static Chat *open_chat(const ConfigSection *section, const ChatContext *context)
{
    return irc_chat(irc_connection_open(section, context));
}

const ChatNetwork irc_network = {&irc_options_schema, open_chat, irc_probe, NULL};
