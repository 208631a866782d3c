#include "chat/xmpp/inbound.h"

#include <string.h>

#include "chat/xmpp/content.h"
#include "chat/xmpp/encryption.h"
#include "chat/xmpp/invite.h"
#include "chat/xmpp/outbound.h"
#include "chat/xmpp/places.h"
#include "chat/xmpp/quotes.h"

enum {
    HELD_MAX = 2000
};

typedef struct {
    Stanza *message;
    char *nick;
    Occupant *present; /* Who had the nick when it came. */
    int64_t time;
    int64_t clock_setting; /* When it came. */
} Held;

/* Stamps are often in whole seconds. A message is taken to be as new as its stamp allows, so that
 * a quick answer to a board does not seem to come before it. */
static int64_t latest_meaning(const Account *account, int64_t stamp)
{
    return server_clock_to_ours(&account->server_clock,
                                stamp % SECOND == 0 ? stamp + SECOND - 1 : stamp);
}

static int64_t live_time(const Account *account, Stanza *message)
{
    int64_t stamp = stanza_delay(message);

    return stamp != 0 ? latest_meaning(account, stamp) : chat_now(&account->context);
}

/* Most clients cannot encrypt reactions, so they say nothing about whether a place is encrypted. */
static void emit_reactions(Account *account, ChatEvent *event, const GArray *reactions)
{
    event->is_reaction = TRUE;
    for (guint i = 0; i < reactions->len; i++) {
        const Reaction *reaction = &g_array_index(reactions, Reaction, i);
        event->text = reaction->emoji;
        event->id = reaction->id;
        event->reply_to = reaction->target;
        outbound_answered(account, event);
        account->context.sink->event(account->context.sink, &account->chat, event);
    }
}

static void emit(Account *account, ChatEvent *event, Stanza *message, const Decrypted *decrypted,
                 const char *id_scope, const char *archive_id)
{
    const char *text = decrypted->text;
    g_autofree char *quoted =
        text != NULL ? quotes_find(account, event->place.address, text) : NULL;
    g_autoptr(GArray) reactions = content_reactions(message, id_scope);
    g_auto(Content) content = {0};

    if (reactions == NULL && text != NULL)
        reactions = content_encrypted_reactions(message, text, id_scope, quoted);
    if (reactions != NULL) {
        emit_reactions(account, event, reactions);
        return;
    }
    if (quoted != NULL)
        text = chat_skip_quotation(text);
    if (decrypted->is_empty || !content_read(&content, message, text, id_scope, archive_id))
        return;
    /* It must be on record all the same, for an edit to find. */
    if (content.id == NULL && (content.handle != NULL || content.edits != NULL))
        content.id = world_token(account->context.world);
    event->text = content.text;
    event->id = content.id;
    event->handle = content.handle;
    event->edits = content.edits;
    event->reply_to = content.reply_to != NULL ? content.reply_to : quoted;
    event->why = decrypted->why;
    encryption_note(account, event, decrypted);
    outbound_answered(account, event);
    account->context.sink->event(account->context.sink, &account->chat, event);
}

static void take_direct(Account *account, const Jid *from, Stanza *message, const char *id,
                        int64_t time)
{
    const Room *room = room_find(account, from->bare);

    /* The bare JID of a whisper is its room's, which would make all occupants one person. */
    if (!jid_is_account(from->bare) || strcmp(from->bare, account->options.jid) == 0 ||
        stanza_child(message, "x", NS_MUC_USER) != NULL ||
        (room != NULL && (room->known || room->configured)) ||
        !(stanza_has(message, "type", "chat") || stanza_has(message, "type", "normal") ||
          stanza_has(message, "type", NULL)))
        return;

    g_auto(DirectChat) chat = place_direct_chat(from->bare);
    g_auto(Decrypted) decrypted = encryption_open(account, message, from->bare, TRUE);
    emit(account, &(ChatEvent){.place = chat.place, .sender = chat.person, .time = time}, message,
         &decrypted, from->bare, id);
}

void inbound_archived_direct(void *data, Stanza *message, const char *id, int64_t time)
{
    Account *account = data;
    g_auto(Jid) from = jid_parse(stanza_attribute(message, "from"));
    const char *token = content_origin_id(message);

    if (strcmp(from.bare, account->options.jid) == 0 && token != NULL)
        outbound_delivered(account, token, token,
                           server_clock_to_ours(&account->server_clock, time));
    else if (!invite_is_one(message))
        take_direct(account, &from, message, id, latest_meaning(account, time));
}

/* The archive of a room that shows JIDs names each sender, but so may a sender. The name counts if
 * it is the only one, and that person's key opens the message. */
static Decrypted open_archived(Room *room, Occupant *sender, Stanza *message)
{
    Stanza *details = stanza_child(message, "x", NS_MUC_USER);
    g_auto(Jid) named = jid_parse(stanza_attribute(stanza_child(details, "item", NULL), "jid"));
    gboolean usable =
        jid_is_account(named.bare) && stanza_sibling(details, "x", NS_MUC_USER) == NULL;
    Decrypted decrypted =
        encryption_open(room->account, message, usable ? named.bare : NULL, FALSE);

    if (decrypted.text != NULL)
        occupants_prove(room, sender, named.bare);
    else if (!usable && decrypted.is_omemo && room->account->omemo != NULL)
        decrypted.why = CHAT_DAMAGED;
    return decrypted;
}

static Decrypted open_in_room(Room *room, const Held *held, Occupant *sender, gboolean whisper)
{
    if (room->can_encrypt && held->present == NULL && sender->jid == NULL && !whisper)
        return open_archived(room, sender, held->message);
    return encryption_open(room->account, held->message,
                           whisper || room->can_encrypt ? sender->jid : NULL,
                           sender->jid_is_vouched_for);
}

static void take_from_occupant(Room *room, const Held *held, const char *id)
{
    g_autoptr(Occupant) sender = occupants_sender(room, held->present, held->nick, held->message);
    gboolean whisper = !stanza_has(held->message, "type", "groupchat");

    if (g_strcmp0(sender->jid, room->account->options.jid) == 0 ||
        (whisper && sender->identities[0] == NULL))
        return;

    g_auto(Decrypted) decrypted = open_in_room(room, held, sender, whisper);
    g_autofree char *in_room = place_of_room(room);
    g_autofree char *aside = whisper ? place_of_whisper(room, sender->identities[0]) : NULL;
    emit(room->account,
         &(ChatEvent){.place = {.address = whisper ? aside : in_room,
                                .direct = whisper,
                                .private = whisper || room->private,
                                .admitted = TRUE,
                                .anonymous = !room->shows_jids || !sender->jid_is_vouched_for,
                                .room = whisper ? in_room : NULL},
                      .sender = occupant_user(sender),
                      .moderates = occupants_may_moderate(room, sender),
                      .time = held->time},
         held->message, &decrypted, occupant_id_scope(sender), id);
}

static void take_echo(Room *room, Stanza *message, const char *id, int64_t time)
{
    const char *token = content_origin_id(message);

    if (id == NULL)
        id = stanza_archive_id(message, room->jid);
    if (token == NULL)
        return;
    if (id != NULL && room->can_encrypt) {
        g_autofree char *place = place_of_room(room);
        quotes_rename(room->account, place, token, id);
    }
    outbound_delivered(room->account, token, id != NULL ? id : token, time);
}

static gboolean is_held(const Room *room, const char *id)
{
    for (GList *link = room->held.head; link != NULL; link = link->next) {
        if (g_strcmp0(stanza_archive_id(((Held *)link->data)->message, room->jid), id) == 0)
            return TRUE;
    }
    return FALSE;
}

void inbound_archived_in_room(void *data, Stanza *message, const char *id, int64_t time)
{
    Room *room = data;
    g_auto(Jid) from = jid_parse(stanza_attribute(message, "from"));

    /* The live copy of a message proves more about its sender. */
    if (strcmp(from.bare, room->jid) != 0 || from.resource == NULL ||
        !stanza_has(message, "type", "groupchat") || is_held(room, id))
        return;
    if (strcmp(from.resource, room->nick) == 0)
        take_echo(room, message, id, server_clock_to_ours(&room->account->server_clock, time));
    else
        take_from_occupant(room,
                           &(Held){.message = message,
                                   .nick = from.resource,
                                   .time = latest_meaning(room->account, time)},
                           id);
}

static void take_live(Room *room, const Held *held)
{
    gboolean public = stanza_has(held->message, "type", "groupchat");
    const char *id = public ? archive_pass(&room->archive, held->message) : NULL;

    if (strcmp(held->nick, room->nick) != 0)
        take_from_occupant(room, held, id);
    else if (public)
        take_echo(room, held->message, id, held->time);
}

static void held_free(gpointer data)
{
    Held *held = data;

    xmpp_stanza_release(held->message);
    g_clear_pointer(&held->present, occupant_release);
    g_free(held->nick);
    g_free(held);
}

void inbound_release_held(Room *room)
{
    for (Held *held; (held = g_queue_pop_head(&room->held)) != NULL; held_free(held)) {
        held->time += chat_clock_step(&room->account->context, held->clock_setting);
        take_live(room, held);
    }
}

void inbound_drop_held(Room *room)
{
    g_queue_clear_full(&room->held, held_free);
}

/* A room may replay old messages although asked not to. They end with its subject. */
static gboolean is_history(Room *room, Stanza *message)
{
    Stanza *delay = stanza_child(message, "delay", NS_DELAY);

    if (!room->past_history && stanza_child(message, "subject", NULL) != NULL &&
        stanza_child(message, "body", NULL) == NULL) {
        room->past_history = TRUE;
        inbound_drop_held(room);
    }
    return delay != NULL && (!room->past_history || stanza_has(delay, "from", room->jid));
}

static void take_in_room(Room *room, const Jid *from, Stanza *message)
{
    room_hear(room);
    if (stanza_has(message, "type", "groupchat") && is_history(room, message))
        return;
    if (from->resource == NULL) {
        Stanza *details = stanza_child(message, "x", NS_MUC_USER);
        members_take_change(room, details);
        bans_take_change(room, details, NULL);
        if (stanza_child(details, "status", NULL) != NULL && room->described)
            room_describe(room);
        return;
    }

    Held *held = g_new(Held, 1);
    *held = (Held){xmpp_stanza_clone(message), g_strdup(from->resource),
                   occupants_hold(room, from->resource), live_time(room->account, message),
                   chat_clock_setting(&room->account->context)};
    if (room->state == ROOM_SYNCING && room->held.length < HELD_MAX) {
        g_queue_push_tail(&room->held, held);
        return;
    }
    if (room->state == ROOM_IN)
        take_live(room, held);
    held_free(held);
}

/* The oldest is the surest to be in the archive too. */
static void keep_early(Account *account, Stanza *message)
{
    g_queue_push_tail(&account->early, xmpp_stanza_clone(message));
    if (account->early.length > HELD_MAX)
        xmpp_stanza_release(g_queue_pop_head(&account->early));
}

void inbound_release_early(Account *account)
{
    for (Stanza *message; (message = g_queue_pop_head(&account->early)) != NULL;) {
        inbound_message(account, message);
        xmpp_stanza_release(message);
    }
}

void inbound_drop_early(Account *account)
{
    while (account->early.length > 0)
        xmpp_stanza_release(g_queue_pop_head(&account->early));
}

void inbound_message(Account *account, Stanza *message)
{
    const char *sender = stanza_attribute(message, "from");
    g_auto(Jid) from = jid_parse(sender != NULL ? sender : account->options.jid);
    Room *room = room_find(account, from.bare);
    Stanza *event = stanza_child(message, "event", NS_PUBSUB "#event");

    if (stanza_has(message, "type", "error")) {
        outbound_bounced(account, &from, message);
    } else if (stanza_child(message, "result", NS_MAM) != NULL) {
        if (from.resource == NULL && room != NULL)
            archive_take_result(&room->archive, message);
        else if (from.resource == NULL && strcmp(from.bare, account->options.jid) == 0)
            archive_take_result(&account->archive, message);
    } else if (event != NULL && from.resource == NULL) {
        if (account->omemo != NULL)
            omemo_take_event(account->omemo, from.bare, event);
    } else if (!stanza_has(message, "type", "groupchat") && invite_is_one(message)) {
        invite_take(account, &from, message);
    } else if (room != NULL && room->state >= ROOM_SYNCING) {
        take_in_room(room, &from, message);
    } else if (!account->online) {
        keep_early(account, message);
    } else {
        take_direct(account, &from, message, archive_pass(&account->archive, message),
                    live_time(account, message));
    }
}
