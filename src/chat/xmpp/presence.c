#include "chat/xmpp/presence.h"

#include "base/log.h"
#include "chat/xmpp/arrivals.h"
#include "chat/xmpp/discovery.h"
#include "chat/xmpp/places.h"

/* XEP-0045's status codes. */
#define STATUS_SELF "110"
#define STATUS_CREATED "201"
#define STATUS_BANNED "301"
#define STATUS_NEW_NICK "303"
#define STATUS_KICKED "307"
#define STATUS_NO_LONGER_MEMBER "321"
#define STATUS_NOW_MEMBERS_ONLY "322"
#define STATUS_ERROR "333"

static gboolean has_status(Stanza *details, const char *code)
{
    return stanza_child_with(details, "status", "code", code) != NULL;
}

static RoomExit how_we_left(Stanza *details)
{
    if (stanza_child(details, "destroy", NULL) != NULL)
        return ROOM_DESTROYED;
    if (has_status(details, STATUS_BANNED))
        return ROOM_BANNED;
    if ((has_status(details, STATUS_KICKED) && !has_status(details, STATUS_ERROR)) ||
        has_status(details, STATUS_NO_LONGER_MEMBER) ||
        has_status(details, STATUS_NOW_MEMBERS_ONLY))
        return ROOM_KICKED;
    return ROOM_DROPPED;
}

/* Remembers the actor that a presence names as having muted or removed the bot. */
static void note_silencer(Room *room, Stanza *details)
{
    Stanza *actor = stanza_child(stanza_child(details, "item", NULL), "actor", NULL);
    const char *nick = stanza_attribute(actor, "nick");
    const Occupant *occupant = nick != NULL ? g_hash_table_lookup(room->occupants, nick) : NULL;
    g_auto(Jid) jid = jid_parse(stanza_attribute(actor, "jid"));
    g_autofree char *place = place_of_room(room);

    if (occupant != NULL) {
        silencers_note(room->account->silencers, place, occupant->identities[0]);
    } else if (jid_is_account(jid.bare) && occupants_may_vouch_for(room, jid.bare)) {
        g_autofree char *identity = jid_identity(jid.bare);
        silencers_note(room->account->silencers, place, identity);
    }
}

static void take_own_exit(Room *room, Stanza *details)
{
    RoomExit how = how_we_left(details);

    if (how == ROOM_KICKED || how == ROOM_BANNED)
        note_silencer(room, details);
    room_left(room, how);
}

static void take_own_arrival(Room *room, const char *nick, Stanza *details)
{
    Stanza *item = stanza_child(details, "item", NULL);
    gboolean had_voice = room->has_voice || room->state == ROOM_JOINING;

    room->has_voice = !stanza_has(item, "role", "visitor");
    room->is_ours = stanza_has(item, "affiliation", "owner");
    room->bans.may_list = room->is_ours || stanza_has(item, "affiliation", "admin");
    if (room->has_voice) {
        g_autofree char *place = place_of_room(room);
        silencers_clear(room->account->silencers, place);
    } else if (had_voice) {
        note_silencer(room, details);
        log_warning("[%s] %s: the bot may not speak there, so its messages wait; a moderator must "
                    "give it voice",
                    room->account->options.title, room->jid);
    }
    if (room->has_voice && !had_voice)
        log_info("[%s] %s: the bot may speak there again", room->account->options.title, room->jid);
    bans_refresh(room);
    chat_wake(&room->account->context);
    if (room->state == ROOM_JOINING)
        room_entered(room, nick, has_status(details, STATUS_CREATED));
}

static void take_in_room(Room *room, const char *nick, Stanza *presence)
{
    Stanza *details = stanza_child(presence, "x", NS_MUC_USER);
    const char *new_nick = has_status(details, STATUS_NEW_NICK)
                               ? stanza_attribute(stanza_child(details, "item", NULL), "nick")
                               : NULL;
    gboolean available = stanza_has(presence, "type", NULL);
    /* While joining, our nick may still be somebody else's; once in, 110 may mark another login
     * to our account, and ejabberd leaves it out when it destroys a room. */
    gboolean own = room->state == ROOM_JOINING ? has_status(details, STATUS_SELF)
                                               : g_str_equal(nick, room->nick);

    room_hear(room);
    if (!available && !stanza_has(presence, "type", "unavailable"))
        return;
    members_take_change(room, details);
    if (!own)
        bans_take_change(room, details, g_hash_table_lookup(room->occupants, nick));
    if (own && available) {
        take_own_arrival(room, nick, details);
    } else if (own && new_nick != NULL) {
        g_free(room->nick);
        room->nick = g_strdup(new_nick);
    } else if (own) {
        /* While joining, this is the end of an earlier stay. */
        if (room->state != ROOM_JOINING)
            take_own_exit(room, details);
    } else if (available) {
        occupants_update(room, nick, presence);
        bans_note_present(room, g_hash_table_lookup(room->occupants, nick));
        /* A whisper may have been waiting for them. */
        chat_wake(&room->account->context);
    } else if (new_nick != NULL) {
        occupants_rename(room, nick, new_nick);
    } else {
        g_hash_table_remove(room->occupants, nick);
    }
}

static void answer_contact_request(Account *account, const char *jid)
{
    gboolean allowed = chat_allows(&account->context, jid);
    g_autofree char *xml = g_markup_printf_escaped("<presence to='%s' type='%s'/>", jid,
                                                   allowed ? "subscribed" : "unsubscribed");

    link_send(account->link, xml);
    if (allowed)
        arrivals_contact(account, jid);
}

void presence_take(Account *account, Stanza *presence)
{
    g_auto(Jid) from = jid_parse(stanza_attribute(presence, "from"));
    Room *room = room_find(account, from.bare);

    if (stanza_has(presence, "type", "subscribe")) {
        answer_contact_request(account, from.bare);
    } else if (room == NULL || room->state < ROOM_JOINING) {
        return;
    } else if (stanza_has(presence, "type", "error")) {
        if (room->state == ROOM_JOINING)
            room_refused(room, stanza_condition(presence));
        else
            room_doubt(room);
    } else if (from.resource != NULL) {
        take_in_room(room, from.resource, presence);
    }
}

void presence_announce(Account *account)
{
    g_autoptr(GString) presence = g_string_new("<presence>");

    discovery_append_capabilities(presence);
    link_send(account->link, g_string_append(presence, "</presence>")->str);
}
