#include "chat/xmpp/outbound.h"

#include <string.h>

#include "chat/xmpp/bounces.h"
#include "chat/xmpp/encryption.h"
#include "chat/xmpp/outgoing.h"
#include "chat/xmpp/places.h"

enum {
    /* Under Debian's stock ejabberd, four boards take about a second. */
    DELIVERIES_MAX = 4,
    DELIVERIES_PER_PLACE = 2,
    /* After this, a place on a slow server no longer holds up others. */
    STRAGGLER_MS = 3000,
    /* Servers take up to two minutes to give up on reaching another. */
    FAR_PINGS_MAX = 4,
    /* A picture's caption is right behind it, so only those whose caption was lost add up. */
    PICTURES_MAX = 64,
};

typedef struct {
    Account *account;
    Room *room; /* NULL in a direct chat. */
    Outgoing outgoing;
    Upload *upload;   /* While its picture is on the way to the server. */
    char *picture_id; /* If it went with a picture. */
    char *bare;       /* Of the recipient. */
    PlaceKind kind;
    int far_pings;     /* That went unanswered. */
    gboolean prepared; /* It waits for the commit. */
    gboolean accepted; /* A commit has followed the host's send(), so a receipt is due. */
    gboolean straggling;
    guint timer;
} Delivery;

static void drop(Delivery *delivery)
{
    g_queue_remove(&delivery->account->deliveries, delivery);
    iq_cancel(delivery->account->iqs, delivery);
    g_clear_handle_id(&delivery->timer, g_source_remove);
    g_clear_pointer(&delivery->upload, upload_cancel);
    outgoing_clear(&delivery->outgoing);
    g_free(delivery->picture_id);
    g_free(delivery->bare);
    g_free(delivery);
}

static void report(Account *account, const ChatReceipt *receipt)
{
    account->context.sink->receipt(account->context.sink, &account->chat, receipt);
}

static gboolean is_open(const Account *account, const char *place);

/* A server's rate limit shows as messages that queue up, and the buttons are then left out. */
static void send_buttons(const Delivery *delivery, const char *id)
{
    Account *account = delivery->account;

    if (delivery->outgoing.buttons == NULL || delivery->straggling ||
        account->deliveries.length >= DELIVERIES_MAX || !is_open(account, delivery->outgoing.place))
        return;

    g_autofree char *stanza = outgoing_buttons(account, &delivery->outgoing, id);
    link_send(account->link, stanza);
}

static void settle_at(Delivery *delivery, ChatFate fate, int64_t time)
{
    if (fate == CHAT_DELIVERED) {
        bounces_note_delivery(delivery->account, delivery->outgoing.place);
        send_buttons(delivery, delivery->outgoing.token);
    }
    report(delivery->account, &(ChatReceipt){.token = delivery->outgoing.token,
                                             .fate = fate,
                                             .id = delivery->outgoing.token,
                                             .time = time,
                                             .picture_id = delivery->picture_id});
    drop(delivery);
}

static void settle(Delivery *delivery, ChatFate fate)
{
    settle_at(delivery, fate, chat_now(&delivery->account->context));
}

/* By the id of its message, or of its picture. */
static Delivery *find_delivery(const Account *account, const char *id)
{
    for (GList *link = account->deliveries.head; link != NULL && id != NULL; link = link->next) {
        Delivery *delivery = link->data;
        if (strcmp(delivery->outgoing.token, id) == 0 || g_strcmp0(delivery->picture_id, id) == 0)
            return delivery;
    }
    return NULL;
}

static gboolean has_slot_for(const Account *account, const char *place)
{
    int counted = 0;
    int here = 0;

    for (GList *link = account->deliveries.head; link != NULL; link = link->next) {
        const Delivery *delivery = link->data;
        gboolean is_here = strcmp(delivery->outgoing.place, place) == 0;
        /* The next message would overtake it. */
        if (is_here && delivery->upload != NULL)
            return FALSE;
        counted += !delivery->straggling && delivery->upload == NULL;
        here += is_here;
    }
    return counted < DELIVERIES_MAX && here < DELIVERIES_PER_PLACE;
}

static gboolean is_open(const Account *account, const char *place)
{
    if (!account->online || bounces_is_resting(account, place))
        return FALSE;

    Destination to = place_resolve(account, place);
    if (to.kind == PLACE_DIRECT)
        return TRUE;
    if (to.room == NULL || to.room->state != ROOM_IN || to.room->doubted)
        return FALSE;
    return to.kind == PLACE_ROOM ? to.room->has_voice
                                 : occupants_by_identity(to.room, to.person) != NULL;
}

static gboolean can_write_to(Account *account, const char *place)
{
    return is_open(account, place) &&
           (!encryption_is_on(account, place) || encryption_is_ready(account, place));
}

gboolean outbound_ready(Chat *chat, const char *place)
{
    Account *account = (Account *)chat;

    return has_slot_for(account, place) && can_write_to(account, place);
}

static gboolean on_no_echo(gpointer data)
{
    Delivery *delivery = data;

    delivery->timer = 0;
    room_doubt(delivery->room);
    return G_SOURCE_REMOVE;
}

static gboolean on_straggling(gpointer data)
{
    Delivery *delivery = data;

    delivery->straggling = TRUE;
    delivery->timer =
        delivery->kind == PLACE_ROOM
            ? g_timeout_add(delivery->account->options.timeout_seconds * 1000, on_no_echo, delivery)
            : 0;
    chat_wake(&delivery->account->context);
    return G_SOURCE_REMOVE;
}

static void settle_bounced(Delivery *delivery, Stanza *error, gboolean passing)
{
    settle(delivery, bounces_note(delivery->account, delivery->outgoing.place, delivery->bare,
                                  stanza_condition(error), passing));
}

/* Whom to ping after a message that is not echoed. Whoever would bounce it has done so by the time
 * that they answer; if they never do, our own server can at least say that it has the message. */
static const char *witness(const Delivery *delivery)
{
    if (delivery->far_pings >= FAR_PINGS_MAX)
        return jid_domain(delivery->account->options.jid);
    return delivery->kind == PLACE_WHISPER ? delivery->bare : jid_domain(delivery->bare);
}

static void on_pong(void *data, Stanza *reply)
{
    Delivery *delivery = data;
    Account *account = delivery->account;

    if (reply == NULL && strcmp(witness(delivery), jid_domain(account->options.jid)) != 0) {
        delivery->far_pings++;
        iq_send(account->iqs, "get", witness(delivery), XML_PING, on_pong, delivery);
    } else if (stanza_is_unreachable(reply)) {
        settle_bounced(delivery, reply, TRUE);
    } else if (iq_require_reply(account->iqs, reply)) {
        settle(delivery, CHAT_DELIVERED);
    }
}

static gboolean on_unsendable(gpointer data)
{
    Delivery *delivery = data;

    delivery->timer = 0;
    settle(delivery, CHAT_REJECTED);
    return G_SOURCE_REMOVE;
}

static gboolean on_put_off(gpointer data)
{
    Delivery *delivery = data;

    delivery->timer = 0;
    settle(delivery, CHAT_LOST);
    return G_SOURCE_REMOVE;
}

/* `url` is its picture's, or NULL. */
static void prepare(Delivery *delivery, const char *url)
{
    Account *account = delivery->account;

    if (!outgoing_write(account, &delivery->outgoing, url, account->prepared)) {
        /* The host takes no receipt while it is sending. */
        delivery->timer = g_timeout_add(0, on_unsendable, delivery);
        return;
    }
    if (url != NULL)
        delivery->picture_id = g_strconcat(delivery->outgoing.token, OUTGOING_PICTURE_SUFFIX, NULL);
    delivery->timer = g_timeout_add(STRAGGLER_MS, on_straggling, delivery);
    if (delivery->kind != PLACE_ROOM)
        iq_append(account->iqs, account->prepared, "get", witness(delivery), XML_PING, on_pong,
                  delivery);
}

/* A place may have changed since the host found it ready. */
static gboolean is_still_writable(const Delivery *delivery)
{
    return can_write_to(delivery->account, delivery->outgoing.place) &&
           encryption_is_on(delivery->account, delivery->outgoing.place) ==
               delivery->outgoing.encrypted;
}

/* Like any other, the message is sealed into the open transaction and leaves after its commit. */
static void on_uploaded(void *data, const char *url)
{
    Delivery *delivery = data;
    Account *account = delivery->account;

    delivery->upload = NULL;
    if (is_still_writable(delivery)) {
        delivery->prepared = TRUE;
        prepare(delivery, url);
    } else {
        settle(delivery, CHAT_LOST);
    }
    chat_wake(&account->context);
}

void outbound_send(Chat *chat, const ChatMessage *message)
{
    Account *account = (Account *)chat;
    Destination to = place_resolve(account, message->place);
    Delivery *delivery = g_new(Delivery, 1);

    *delivery = (Delivery){
        .account = account,
        .room = to.room,
        .outgoing = outgoing_of(account, message),
        .bare = g_strdup(to.kind == PLACE_DIRECT ? to.person : to.room->jid),
        .kind = to.kind,
        .prepared = TRUE,
    };
    g_queue_push_tail(&account->deliveries, delivery);
    /* The place was found ready for a plain message. The host sends this one again once it is ready
     * for an encrypted one. */
    if (message->secret && !delivery->outgoing.encrypted) {
        encryption_turn_on(account, message->place);
        delivery->timer = g_timeout_add(0, on_put_off, delivery);
        return;
    }
    if (message->picture != NULL && !message->in_clear)
        delivery->upload = upload_new(account->uploader, message->picture->png,
                                      delivery->outgoing.encrypted, on_uploaded, delivery);
    if (delivery->upload == NULL)
        prepare(delivery, NULL);
}

static void start_delivery(Delivery *delivery)
{
    delivery->prepared = FALSE;
    delivery->accepted = TRUE;
    if (delivery->upload != NULL)
        upload_start(delivery->upload);
}

static void for_each_prepared(Account *account, void (*act)(Delivery *delivery))
{
    for (GList *link = account->deliveries.head; link != NULL;) {
        Delivery *delivery = link->data;
        link = link->next;
        if (delivery->prepared)
            act(delivery);
    }
}

void outbound_release(Chat *chat)
{
    Account *account = (Account *)chat;

    g_string_append(account->prepared, account->answers->str);
    g_string_truncate(account->answers, 0);
    if (account->prepared->len > 0)
        link_send(account->link, account->prepared->str);
    g_string_truncate(account->prepared, 0);
    for_each_prepared(account, start_delivery);
}

/* The host awaits a receipt for a message that an earlier commit released. */
static void abort_delivery(Delivery *delivery)
{
    if (delivery->accepted)
        settle(delivery, CHAT_LOST);
    else
        drop(delivery);
}

void outbound_roll_back(Chat *chat, ChatNotice *notices, guint count)
{
    Account *account = (Account *)chat;

    g_string_truncate(account->prepared, 0);
    for_each_prepared(account, abort_delivery);
    chat_prepare_notices(chat, notices, count);
    outbound_release(chat);
}

static void note_picture(Account *account, const char *own_id, const char *id)
{
    if (g_hash_table_size(account->pictures) >= PICTURES_MAX)
        g_hash_table_remove_all(account->pictures);
    g_hash_table_insert(account->pictures,
                        g_strndup(own_id, strlen(own_id) - strlen(OUTGOING_PICTURE_SUFFIX)),
                        g_strdup(id));
}

void outbound_delivered(Account *account, const char *token, const char *id, int64_t time)
{
    if (g_str_has_suffix(token, OUTGOING_PICTURE_SUFFIX)) {
        note_picture(account, token, id);
        return;
    }

    Delivery *delivery = find_delivery(account, token);
    report(account, &(ChatReceipt){.token = token,
                                   .fate = CHAT_DELIVERED,
                                   .id = id,
                                   .time = time,
                                   .picture_id = g_hash_table_lookup(account->pictures, token)});
    g_hash_table_remove(account->pictures, token);
    if (delivery != NULL) {
        bounces_note_delivery(account, delivery->outgoing.place);
        send_buttons(delivery, id);
        drop(delivery);
    }
}

void outbound_answered(Account *account, const ChatEvent *answer)
{
    Delivery *delivery = find_delivery(account, answer->reply_to);

    if (delivery != NULL && delivery->kind != PLACE_ROOM && !delivery->prepared &&
        delivery->upload == NULL && strcmp(delivery->outgoing.place, answer->place.address) == 0)
        settle_at(delivery, CHAT_DELIVERED, answer->time);
}

/* The self-ping decides: if we are still in, the room does not want this message. */
static void take_refusal(Delivery *delivery, const char *condition)
{
    if (delivery->kind == PLACE_WHISPER)
        room_complain(delivery->room,
                      "a private message bounced (%s); if the room forbids them, players get no "
                      "seat codes: allow them, or make the bot a moderator",
                      condition);
    else
        room_complain(delivery->room, "a message bounced (%s)", condition);
    iq_cancel(delivery->account->iqs, delivery);
    delivery->straggling = TRUE;
    room_doubt(delivery->room);
    chat_wake(&delivery->account->context);
}

/* A place may forbid links and yet take the caption, which would leave its readers with no board.
 * The message's fate is still the caption's. */
static void make_up_for_picture(Delivery *delivery)
{
    g_autofree char *id = g_steal_pointer(&delivery->picture_id);
    Outgoing figure = delivery->outgoing;

    figure.token = id;
    figure.state = NULL;
    if (is_still_writable(delivery) &&
        outgoing_write(delivery->account, &figure, NULL, delivery->account->prepared))
        chat_wake(&delivery->account->context);
}

void outbound_bounced(Account *account, const Jid *from, Stanza *error)
{
    const char *id = stanza_attribute(error, "id");
    Delivery *delivery = find_delivery(account, id);

    if (delivery == NULL || strcmp(from->bare, delivery->bare) != 0)
        return;
    if (strcmp(id, delivery->outgoing.token) != 0) {
        if (!stanza_is_unreachable(error))
            make_up_for_picture(delivery);
        return;
    }

    Room *room = delivery->room;
    gboolean passing = stanza_is_unreachable(error) ||
                       stanza_has(stanza_child(error, "error", NULL), "type", "wait");
    if (room != NULL && stanza_is_unreachable(error))
        room_doubt(room);
    if (passing || room == NULL)
        settle_bounced(delivery, error, passing);
    else if (delivery->kind == PLACE_ROOM && !room->has_voice)
        settle(delivery, CHAT_LOST);
    else
        take_refusal(delivery, stanza_condition(error));
}

void outbound_settle_all(Account *account, const Room *room, ChatFate fate)
{
    for (GList *link = account->deliveries.head; link != NULL;) {
        Delivery *delivery = link->data;
        link = link->next;
        /* Nobody can have refused what has not left yet. */
        if (room == NULL || delivery->room == room)
            settle(delivery, delivery->upload != NULL ? CHAT_LOST : fate);
    }
}
