#include "chat/xmpp/room.h"

#include <string.h>

#include "base/log.h"
#include "chat/xmpp/arrivals.h"
#include "chat/xmpp/discovery.h"
#include "chat/xmpp/encryption.h"
#include "chat/xmpp/inbound.h"
#include "chat/xmpp/invite.h"
#include "chat/xmpp/outbound.h"

enum {
    NICK_ATTEMPTS_MAX = 9,
    REJOIN_LEAST_MS = 1000,
    REJOIN_MOST_MS = 300 * 1000,
    KICKED_REJOIN_MS = 5 * 1000,
    /* An invitation that has led nowhere by the time the wait has grown to this is dropped. */
    STRANGER_REJOIN_MOST_MS = 16 * 1000,
    DOUBT_MS = 500,
};

const char *room_advice(const char *condition)
{
    static const char *const advice[][2] = {
        {"forbidden", "the bot is banned, or may not create the room; lift the ban or create it"},
        {"registration-required", "it is for members only; make the bot a member, or invite it"},
        {"not-authorized", "it needs a password; invite the bot, since an invitation carries one"},
        {"not-allowed",
         "it does not exist and the bot may not create it; create it or check rooms"},
        {"not-acceptable", "it does not accept the bot's nick; set another nick"},
        {"jid-malformed", "the address or the nick is not valid; check rooms and nick"},
        {"conflict", "the bot's nick and its variants are taken; set another nick"},
        {"gone", "it has been destroyed; create it again, or remove it from rooms"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(advice); i++) {
        if (strcmp(condition, advice[i][0]) == 0)
            return advice[i][1];
    }
    return NULL;
}

void room_complain(Room *room, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (log_is_news(&room->last_complaint, text))
        log_warning("[%s] %s: %s", room->account->options.title, room->jid, text);
}

static void set_timer(Room *room, guint milliseconds, GSourceFunc callback)
{
    g_clear_handle_id(&room->timer, g_source_remove);
    room->timer = g_timeout_add(milliseconds, callback, room);
}

void room_reset(Room *room)
{
    if (room->state == ROOM_IN && chat_monotonic(&room->account->context) - room->in_since > MINUTE)
        backoff_reset(&room->rejoin);
    if (room->state != ROOM_BARRED)
        room->state = ROOM_OUT;
    room->doubted = room->described = room->past_history = FALSE;
    g_clear_handle_id(&room->timer, g_source_remove);
    iq_cancel(room->account->iqs, room);
    archive_stop(&room->archive);
    inbound_drop_held(room);
    g_hash_table_remove_all(room->occupants);
    members_reset(&room->members);
    room->bans.listed = 0;
    outbound_settle_all(room->account, room, CHAT_LOST);
}

static void leave(Room *room)
{
    g_autofree char *xml =
        g_markup_printf_escaped("<presence to='%s/%s' type='unavailable'/>", room->jid, room->nick);

    link_send(room->account->link, xml);
}

/* Frees a room that the operator did not ask for. */
static void give_up(Room *room)
{
    room_reset(room);
    room->state = ROOM_BARRED;
    archive_forget(&room->archive);
    if (!room->configured)
        invite_forget(room);
}

void room_quit(Room *room)
{
    if (room->state >= ROOM_JOINING)
        leave(room);
    log_info("[%s] left %s", room->account->options.title, room->jid);
    give_up(room);
}

static gboolean on_retry(gpointer data)
{
    Room *room = data;

    room->timer = 0;
    room_join(room);
    return G_SOURCE_REMOVE;
}

static void turn_back(Room *room, ChatTurnedAway why)
{
    arrivals_failed(room, why);
    give_up(room);
}

/* `why` is for the inviter, should this attempt have been the last. */
static void retry_because(Room *room, guint least_ms, ChatTurnedAway why)
{
    room_reset(room);
    room->nick_attempts = 0;

    guint wait = backoff_next(&room->rejoin, least_ms, REJOIN_MOST_MS);
    if (!room->known && !room->configured && wait > STRANGER_REJOIN_MOST_MS)
        turn_back(room, why);
    else
        set_timer(room, wait, on_retry);
}

static void retry(Room *room, guint least_ms)
{
    retry_because(room, least_ms, CHAT_ROOM_CLOSED);
}

static gboolean on_join_deadline(gpointer data)
{
    Room *room = data;

    room->timer = 0;
    room_complain(room, "no answer to joining; check the address (will keep trying)");
    retry(room, REJOIN_LEAST_MS);
    return G_SOURCE_REMOVE;
}

static void send_join(Room *room)
{
    g_autoptr(GString) xml = g_string_new(NULL);

    xml_append(xml,
               "<presence to='%s/%s'><x xmlns='" NS_MUC "'><history maxchars='0' maxstanzas='0'/>",
               room->jid, room->nick);
    if (room->password != NULL)
        xml_append(xml, "<password>%s</password>", room->password);
    g_string_append(xml, "</x>");
    discovery_append_capabilities(xml);
    link_send(room->account->link, g_string_append(xml, "</presence>")->str);
}

void room_join(Room *room)
{
    const Options *options = &room->account->options;

    room_reset(room);
    room->state = ROOM_JOINING;
    g_free(room->nick);
    room->nick = room->nick_attempts == 0
                     ? g_strdup(options->nick)
                     : g_strdup_printf("%s%d", options->nick, room->nick_attempts + 1);
    send_join(room);
    set_timer(room, options->timeout_seconds * 1000, on_join_deadline);
}

void room_resume(Room *room)
{
    room->nick_attempts = 0;
    if (room->state == ROOM_OUT)
        room_join(room);
}

void room_refused(Room *room, const char *condition)
{
    const char *advice = room_advice(condition);

    if (strcmp(condition, "conflict") == 0 && ++room->nick_attempts < NICK_ATTEMPTS_MAX) {
        room_join(room);
    } else if (strcmp(condition, "registration-required") == 0 && room->inviter != NULL &&
               (!room->known || room->configured)) {
        /* Converse sends its invitation first, and only then makes the bot a member. */
        room_complain(room, "refused the bot (%s): %s", condition, advice);
        retry_because(room, REJOIN_LEAST_MS, CHAT_MEMBERS_ONLY);
    } else if (advice == NULL) {
        room_complain(room,
                      "cannot join (%s); check the address, and that its service is running "
                      "(will keep trying)",
                      condition);
        retry(room, REJOIN_LEAST_MS);
    } else {
        room_complain(room, "refused the bot (%s): %s", condition, advice);
        /* The operator can mend a configured room without restarting the bot. */
        if (room->configured)
            retry(room, KICKED_REJOIN_MS);
        else
            turn_back(room, CHAT_ROOM_CLOSED);
    }
}

void room_left(Room *room, RoomExit how)
{
    if (how == ROOM_DROPPED) {
        room_complain(room, "the bot was dropped from the room, and will rejoin");
        retry(room, REJOIN_LEAST_MS);
    } else if (how == ROOM_KICKED && room->configured) {
        room_complain(room,
                      "the bot was kicked, and will rejoin; ban it or change rooms to keep it out");
        retry(room, KICKED_REJOIN_MS);
    } else {
        room_complain(room, "%s; an invitation brings the bot back, and its games are kept",
                      how == ROOM_DESTROYED ? "the room was destroyed" : "the bot was removed");
        give_up(room);
    }
}

static void on_caught_up(void *data)
{
    Room *room = data;

    room->state = ROOM_IN;
    room->heard_at = room->in_since = chat_monotonic(&room->account->context);
    g_clear_pointer(&room->last_complaint, g_free);
    log_info("[%s] joined %s as %s", room->account->options.title, room->jid, room->nick);
    inbound_release_held(room);
    chat_wake(&room->account->context);
}

static void review_bans(Room *room)
{
    g_autoptr(GList) present = g_hash_table_get_values(room->occupants);

    for (GList *link = present; link != NULL; link = link->next)
        bans_note_present(room, link->data);
    bans_refresh(room);
}

static void on_features(void *data, Stanza *reply)
{
    Room *room = data;

    if (reply == NULL || stanza_has(reply, "type", "error")) {
        room_complain(room, "the room does not describe itself (%s; will keep trying)",
                      reply != NULL ? stanza_condition(reply) : "no answer");
        retry(room, REJOIN_LEAST_MS);
        return;
    }
    /* An account can send presence as if it were a room, but its server answers this. */
    if (!stanza_offers(reply, NS_MUC)) {
        room_complain(room, "this is not a group chat; check the address");
        leave(room);
        give_up(room);
        return;
    }

    /* The JIDs of those who are there come only with a join. Repeating ours keeps the stay. */
    if (room->described && !room->shows_jids && stanza_offers(reply, "muc_nonanonymous"))
        send_join(room);
    room->described = room->past_history = TRUE;
    room->has_occupant_ids = stanza_offers(reply, NS_OCCUPANT_ID);
    room->persistent = stanza_offers(reply, "muc_persistent");
    room->shows_jids = stanza_offers(reply, "muc_nonanonymous");
    room->private =
        stanza_offers(reply, "muc_membersonly") || stanza_offers(reply, "muc_passwordprotected");
    room->can_encrypt = room->shows_jids && stanza_offers(reply, "muc_membersonly");
    occupants_identify_all(room);
    review_bans(room);
    encryption_review(room);
    invite_confirm(room);
    if (room->state == ROOM_SYNCING && room->archive.query == NULL)
        archive_catch_up(&room->archive, stanza_offers(reply, NS_MAM));
    else
        room->archive.offered = stanza_offers(reply, NS_MAM);
}

void room_describe(Room *room)
{
    iq_send(room->account->iqs, "get", room->jid, XML_DISCO_INFO, on_features, room);
}

static void on_unlocked(void *room, Stanza *reply)
{
    (void)reply;
    room_describe(room);
}

/* A new room is locked until its owner submits a form, be it an empty one. */
static void unlock(Room *room, const char *fields, IqDone *done)
{
    g_autofree char *form =
        g_strconcat("<query xmlns='" NS_MUC_OWNER "'><x xmlns='" NS_DATA "' type='submit'>", fields,
                    "</x></query>", NULL);

    iq_send(room->account->iqs, "set", room->jid, form, done, room);
}

static void on_made_persistent(void *room, Stanza *reply)
{
    if (stanza_has(reply, "type", "result"))
        room_describe(room);
    else
        unlock(room, "", on_unlocked);
}

void room_entered(Room *room, const char *nick, gboolean created)
{
    g_clear_handle_id(&room->timer, g_source_remove);
    g_free(room->nick);
    room->nick = g_strdup(nick);
    room->state = ROOM_SYNCING;

    if (!created) {
        room_describe(room);
    } else if (room->configured) {
        /* Its archive and its occupant ids last only as long as the room does. */
        unlock(room,
               "<field var='FORM_TYPE'><value>" NS_MUC "#roomconfig</value></field>"
               "<field var='muc#roomconfig_persistentroom'><value>1</value></field>",
               on_made_persistent);
    } else {
        /* Made anew it would be open, and the bot's, whatever its owner had intended. */
        room_complain(room, "the room %s; an invitation brings the bot back once it does",
                      room->known ? "no longer exists" : "does not exist");
        leave(room);
        turn_back(room, CHAT_ROOM_CLOSED);
    }
}

/* XEP-0410 */
static void on_self_ping(void *data, Stanza *reply)
{
    static const char *const still_in[] = {"", "service-unavailable", "feature-not-implemented",
                                           NULL};
    Room *room = data;
    const char *condition = stanza_condition(reply);

    /* The bot never changes its nick, so item-not-found can only mean that the room is gone. */
    if (reply == NULL || stanza_is_unreachable(reply)) {
        /* What was sent meanwhile may or may not have arrived. */
        room->doubted = TRUE;
        outbound_settle_all(room->account, room, CHAT_LOST);
        return;
    }
    if (!g_strv_contains(still_in, condition)) {
        room_left(room, ROOM_DROPPED);
        return;
    }
    room->heard_at = chat_monotonic(&room->account->context);
    if (room->doubted) {
        /* The room has answered after our messages, so it has dropped those it did not echo. */
        room->doubted = FALSE;
        outbound_settle_all(room->account, room, CHAT_REJECTED);
        chat_wake(&room->account->context);
    }
}

static void self_ping(Room *room)
{
    g_autofree char *self = g_strconcat(room->jid, "/", room->nick, NULL);

    iq_send(room->account->iqs, "get", self, XML_PING, on_self_ping, room);
}

void room_hear(Room *room)
{
    room->heard = TRUE;
    room->heard_at = chat_monotonic(&room->account->context);
}

void room_keep_alive(Room *room)
{
    if (room->state == ROOM_IN && (!room->heard || room->doubted))
        self_ping(room);
    room->heard = FALSE;
}

/* A doubted room is pinged at its own pace. */
void room_ping(Room *room)
{
    if (room->state == ROOM_IN && !room->doubted &&
        !iq_is_open(room->account->iqs, on_self_ping, room))
        self_ping(room);
}

static gboolean on_doubt(gpointer data)
{
    Room *room = data;

    room->timer = 0;
    self_ping(room);
    return G_SOURCE_REMOVE;
}

void room_doubt(Room *room)
{
    if (room->state != ROOM_IN || room->doubted)
        return;
    room->doubted = TRUE;
    /* The answer to an earlier ping says nothing about the messages sent since. */
    iq_cancel_calls(room->account->iqs, on_self_ping, room);
    set_timer(room, DOUBT_MS, on_doubt);
}

Room *room_add(Account *account, const char *jid)
{
    static const ArchiveHandler handler = {inbound_archived_in_room, on_caught_up};
    Room *room = room_find(account, jid);

    if (room != NULL)
        return room;
    room = g_new0(Room, 1);
    room->account = account;
    room->jid = g_strdup(jid);
    room->occupants = occupants_new();
    members_init(&room->members);
    bans_init(room);
    archive_init(&room->archive, account, room->jid, &handler, room);
    g_hash_table_insert(account->rooms, room->jid, room);
    return room;
}

void room_free(Room *room)
{
    room_reset(room);
    archive_clear(&room->archive);
    g_hash_table_unref(room->occupants);
    members_clear(&room->members);
    bans_clear(&room->bans);
    g_free(room->last_complaint);
    g_free(room->inviter);
    g_free(room->password);
    g_free(room->nick);
    g_free(room->jid);
    g_free(room);
}
