/* The XMPP account as the host sees it. */
#include "chat/xmpp/xmpp.h"

#include "chat/xmpp/account.h"
#include "chat/xmpp/encryption.h"
#include "chat/xmpp/invite.h"
#include "chat/xmpp/outbound.h"
#include "chat/xmpp/places.h"
#include "chat/xmpp/probe.h"

static void save(Chat *chat)
{
    Account *account = (Account *)chat;
    GHashTableIter iter;
    gpointer room;

    archive_save(&account->archive);
    g_hash_table_iter_init(&iter, account->rooms);
    while (g_hash_table_iter_next(&iter, NULL, &room))
        archive_save(&((Room *)room)->archive);
}

/* The room through which a place is heard; NULL if only the link matters. */
static Room *room_to_hear(const Account *account, const char *place)
{
    Room *room = place != NULL ? place_resolve(account, place).room : NULL;

    return room != NULL && room->state != ROOM_BARRED ? room : NULL;
}

/* A link or a room can be dead for minutes before a ping shows it, so silence proves nothing. */
static int64_t heard_until(Chat *chat, const char *place)
{
    const Account *account = (Account *)chat;
    const Room *room = room_to_hear(account, place);

    if (room != NULL)
        return room->state == ROOM_IN ? chat_wall_time(&account->context, room->heard_at) : 0;
    return account->online ? chat_wall_time(&account->context, account->heard_at) : 0;
}

static void hark(Chat *chat, const char *place)
{
    Account *account = (Account *)chat;
    Room *room = room_to_hear(account, place);

    if (room != NULL)
        room_ping(room);
    else
        account_ping(account);
}

static const char *silenced_by(Chat *chat, const char *place)
{
    return silencers_find(((Account *)chat)->silencers, place);
}

/* Not every room tells when someone absent is banned or let back, so this also asks it afresh. */
static gboolean is_banned(Chat *chat, const char *place, const char *identity)
{
    Room *room = place_resolve((Account *)chat, place).room;

    if (room == NULL)
        return FALSE;
    bans_refresh(room);
    return bans_cover(room, identity);
}

static const char *own_name(Chat *chat, const char *place)
{
    Account *account = (Account *)chat;
    const Room *room = place_resolve(account, place).room;

    return room != NULL && room->nick != NULL ? room->nick : account->options.nick;
}

static const char *name_of(Chat *chat, const char *place, const char *identity)
{
    const Room *room = place_resolve((Account *)chat, place).room;
    const Occupant *occupant = room != NULL ? occupants_by_identity(room, identity) : NULL;

    return occupant != NULL ? occupant->nick : NULL;
}

static void people(Chat *chat, const char *place, const char *key, ChatVisitor *visit, void *data)
{
    const Room *room = place_resolve((Account *)chat, place).room;

    (void)key;
    if (room != NULL)
        occupants_visit(room, visit, data);
}

static void by_address(Chat *chat, const char *text, ChatVisitor *visit, void *data)
{
    const Account *account = (Account *)chat;
    g_auto(Jid) jid = jid_parse(g_str_has_prefix(text, "xmpp:") ? text + 5 : text);

    if (!jid_is_account(jid.bare) || g_str_equal(jid.bare, account->options.jid))
        return;

    g_autofree char *identity = jid_identity(jid.bare);
    visit(data, &(ChatUser){.identities = {identity}, .name = jid.bare, .address = jid.bare});
}

static char *whisper_place(Chat *chat, const char *room, const char *identity)
{
    const Room *found = place_resolve((Account *)chat, room).room;

    return found != NULL ? place_of_whisper(found, identity) : NULL;
}

/* Someone who may not write to the bot directly is left to whispers, which their room admits. */
static char *open_direct(Chat *chat, const char *room, const char *identity)
{
    const Account *account = (Account *)chat;
    const Room *found = place_resolve(account, room).room;
    const char *jid = jid_of_identity(identity);

    return found != NULL && found->shows_jids && jid != NULL && chat_allows(&account->context, jid)
               ? place_of_direct(jid)
               : NULL;
}

static gboolean is_encrypted(Chat *chat, const char *room)
{
    return encryption_was_on((Account *)chat, room);
}

static gboolean shows_buttons(Chat *chat G_GNUC_UNUSED)
{
    return TRUE;
}

static void set_rooms(Chat *chat, const char *const *rooms)
{
    invite_reconfigure((Account *)chat, rooms);
}

static gboolean is_configured(Chat *chat, const char *place)
{
    const Room *room = place_resolve((Account *)chat, place).room;

    return room != NULL && room->configured;
}

static ChatLeaving leave(Chat *chat, const char *place, const char *name)
{
    const Account *account = (Account *)chat;
    g_auto(Jid) jid = jid_parse(name);
    Room *room = place != NULL ? place_resolve(account, place).room : room_find(account, jid.bare);

    if (room == NULL || room->state == ROOM_BARRED)
        return CHAT_WAS_NOT_THERE;

    ChatLeaving leaving = room->configured ? CHAT_LEFT_FOR_NOW : CHAT_LEFT;
    room_quit(room);
    return leaving;
}

static char *fingerprint(Chat *chat)
{
    Omemo *omemo = ((Account *)chat)->omemo;

    return omemo != NULL ? omemo_fingerprint(omemo) : NULL;
}

static void close_chat(Chat *chat)
{
    account_free((Account *)chat);
}

static Chat *open_chat(const ConfigSection *section, const ChatContext *context)
{
    static const ChatOps ops = {
        .ready = outbound_ready,
        .send = outbound_send,
        .save = save,
        .commit = outbound_release,
        .rollback = outbound_roll_back,
        .heard_until = heard_until,
        .hark = hark,
        .silenced_by = silenced_by,
        .is_banned = is_banned,
        .own_name = own_name,
        .name_of = name_of,
        .people = people,
        .by_address = by_address,
        .whisper_place = whisper_place,
        .open_direct = open_direct,
        .is_encrypted = is_encrypted,
        .shows_buttons = shows_buttons,
        .set_rooms = set_rooms,
        .is_configured = is_configured,
        .leave = leave,
        .fingerprint = fingerprint,
        .forget_place = encryption_forget,
        .free = close_chat,
    };
    Account *account = account_new(section, context);

    account->chat.ops = &ops;
    account->chat.traits = CHAT_PINGS_BY_NAME | CHAT_STATE_IS_DEAR | CHAT_KNOWS_PRESENCE |
                           CHAT_SHOWS_PICTURES | CHAT_EDITS | CHAT_NARROW_DIRECT;
    return &account->chat;
}

const ChatNetwork xmpp_network = {&options_schema, open_chat, probe_account, OMEMO_SESSION_KEYS};
