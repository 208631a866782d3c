#include "chat/xmpp/outbound.h"

#include <string.h>

#include "chat/xmpp/bounces.h"
#include "chat/xmpp/encryption.h"
#include "chat/xmpp/outgoing.h"
#include "chat/xmpp/places.h"

enum {
    /* Under Debian's stock ejabberd, four boards take about a second. */
    FLIGHTS_MAX = 4,
    FLIGHTS_PER_PLACE = 2,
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
} Flight;

static void drop(Flight *flight)
{
    g_queue_remove(&flight->account->flights, flight);
    iq_cancel(flight->account->iqs, flight);
    g_clear_handle_id(&flight->timer, g_source_remove);
    g_clear_pointer(&flight->upload, upload_cancel);
    outgoing_clear(&flight->outgoing);
    g_free(flight->picture_id);
    g_free(flight->bare);
    g_free(flight);
}

static void report(Account *account, const ChatReceipt *receipt)
{
    account->context.sink->receipt(account->context.sink, &account->chat, receipt);
}

static void settle_at(Flight *flight, ChatFate fate, int64_t time)
{
    if (fate == CHAT_DELIVERED)
        bounces_note_delivery(flight->account, flight->outgoing.place);
    report(flight->account, &(ChatReceipt){.token = flight->outgoing.token,
                                           .fate = fate,
                                           .id = flight->outgoing.token,
                                           .time = time,
                                           .picture_id = flight->picture_id});
    drop(flight);
}

static void settle(Flight *flight, ChatFate fate)
{
    settle_at(flight, fate, chat_now(&flight->account->context));
}

/* By the id of its message, or of its picture. */
static Flight *find_flight(const Account *account, const char *id)
{
    for (GList *link = account->flights.head; link != NULL && id != NULL; link = link->next) {
        Flight *flight = link->data;
        if (strcmp(flight->outgoing.token, id) == 0 || g_strcmp0(flight->picture_id, id) == 0)
            return flight;
    }
    return NULL;
}

static gboolean has_slot_for(const Account *account, const char *place)
{
    int counted = 0;
    int here = 0;

    for (GList *link = account->flights.head; link != NULL; link = link->next) {
        const Flight *flight = link->data;
        gboolean is_here = strcmp(flight->outgoing.place, place) == 0;
        /* The next message would overtake it. */
        if (is_here && flight->upload != NULL)
            return FALSE;
        counted += !flight->straggling && flight->upload == NULL;
        here += is_here;
    }
    return counted < FLIGHTS_MAX && here < FLIGHTS_PER_PLACE;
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
    Flight *flight = data;

    flight->timer = 0;
    room_doubt(flight->room);
    return G_SOURCE_REMOVE;
}

static gboolean on_straggling(gpointer data)
{
    Flight *flight = data;

    flight->straggling = TRUE;
    flight->timer =
        flight->kind == PLACE_ROOM
            ? g_timeout_add(flight->account->options.timeout_seconds * 1000, on_no_echo, flight)
            : 0;
    chat_wake(&flight->account->context);
    return G_SOURCE_REMOVE;
}

static void settle_bounced(Flight *flight, Stanza *error, gboolean passing)
{
    settle(flight, bounces_note(flight->account, flight->outgoing.place, flight->bare,
                                stanza_condition(error), passing));
}

/* Whom to ping after a message that is not echoed. Whoever would bounce it has done so by the time
 * that they answer; if they never do, our own server can at least say that it has the message. */
static const char *witness(const Flight *flight)
{
    if (flight->far_pings >= FAR_PINGS_MAX)
        return jid_domain(flight->account->options.jid);
    return flight->kind == PLACE_WHISPER ? flight->bare : jid_domain(flight->bare);
}

static void on_pong(void *data, Stanza *reply)
{
    Flight *flight = data;
    Account *account = flight->account;

    if (reply == NULL && strcmp(witness(flight), jid_domain(account->options.jid)) != 0) {
        flight->far_pings++;
        iq_send(account->iqs, "get", witness(flight), XML_PING, on_pong, flight);
    } else if (stanza_is_unreachable(reply)) {
        settle_bounced(flight, reply, TRUE);
    } else if (iq_require_reply(account->iqs, reply)) {
        settle(flight, CHAT_DELIVERED);
    }
}

static gboolean on_unsendable(gpointer data)
{
    Flight *flight = data;

    flight->timer = 0;
    settle(flight, CHAT_REJECTED);
    return G_SOURCE_REMOVE;
}

/* `url` is its picture's, or NULL. */
static void prepare(Flight *flight, const char *url)
{
    Account *account = flight->account;

    if (!outgoing_write(account, &flight->outgoing, url, account->prepared)) {
        /* The host takes no receipt while it is sending. */
        flight->timer = g_timeout_add(0, on_unsendable, flight);
        return;
    }
    if (url != NULL)
        flight->picture_id = g_strconcat(flight->outgoing.token, OUTGOING_PICTURE_SUFFIX, NULL);
    flight->timer = g_timeout_add(STRAGGLER_MS, on_straggling, flight);
    if (flight->kind != PLACE_ROOM)
        iq_append(account->iqs, account->prepared, "get", witness(flight), XML_PING, on_pong,
                  flight);
}

/* A place may have changed since the host found it ready. */
static gboolean is_still_writable(const Flight *flight)
{
    return can_write_to(flight->account, flight->outgoing.place) &&
           encryption_is_on(flight->account, flight->outgoing.place) == flight->outgoing.encrypted;
}

/* Like any other, the message is sealed into the open transaction and leaves after its commit. */
static void on_uploaded(void *data, const char *url)
{
    Flight *flight = data;
    Account *account = flight->account;

    flight->upload = NULL;
    if (is_still_writable(flight)) {
        flight->prepared = TRUE;
        prepare(flight, url);
    } else {
        settle(flight, CHAT_LOST);
    }
    chat_wake(&account->context);
}

void outbound_send(Chat *chat, const ChatMessage *message)
{
    Account *account = (Account *)chat;
    Destination to = place_resolve(account, message->place);
    Flight *flight = g_new(Flight, 1);

    *flight = (Flight){
        .account = account,
        .room = to.room,
        .outgoing = outgoing_of(account, message),
        .bare = g_strdup(to.kind == PLACE_DIRECT ? to.person : to.room->jid),
        .kind = to.kind,
        .prepared = TRUE,
    };
    g_queue_push_tail(&account->flights, flight);
    if (message->picture != NULL && !message->in_clear)
        flight->upload = upload_new(account->uploader, message->picture->png,
                                    flight->outgoing.encrypted, on_uploaded, flight);
    if (flight->upload == NULL)
        prepare(flight, NULL);
}

static void launch(Flight *flight)
{
    flight->prepared = FALSE;
    flight->accepted = TRUE;
    if (flight->upload != NULL)
        upload_start(flight->upload);
}

static void for_each_prepared(Account *account, void (*act)(Flight *flight))
{
    for (GList *link = account->flights.head; link != NULL;) {
        Flight *flight = link->data;
        link = link->next;
        if (flight->prepared)
            act(flight);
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
    for_each_prepared(account, launch);
}

/* The host awaits a receipt for a message that an earlier commit released. */
static void abort_flight(Flight *flight)
{
    if (flight->accepted)
        settle(flight, CHAT_LOST);
    else
        drop(flight);
}

void outbound_roll_back(Chat *chat, ChatNotice *notices, guint count)
{
    Account *account = (Account *)chat;

    g_string_truncate(account->prepared, 0);
    for_each_prepared(account, abort_flight);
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

    Flight *flight = find_flight(account, token);
    report(account, &(ChatReceipt){.token = token,
                                   .fate = CHAT_DELIVERED,
                                   .id = id,
                                   .time = time,
                                   .picture_id = g_hash_table_lookup(account->pictures, token)});
    g_hash_table_remove(account->pictures, token);
    if (flight != NULL) {
        bounces_note_delivery(account, flight->outgoing.place);
        drop(flight);
    }
}

void outbound_answered(Account *account, const ChatEvent *answer)
{
    Flight *flight = find_flight(account, answer->reply_to);

    if (flight != NULL && flight->kind != PLACE_ROOM && !flight->prepared &&
        flight->upload == NULL && strcmp(flight->outgoing.place, answer->place.address) == 0)
        settle_at(flight, CHAT_DELIVERED, answer->time);
}

/* The self-ping decides: if we are still in, the room does not want this message. */
static void take_refusal(Flight *flight, const char *condition)
{
    if (flight->kind == PLACE_WHISPER)
        room_complain(flight->room,
                      "a private message bounced (%s); if the room forbids them, players get no "
                      "seat codes: allow them, or make the bot a moderator",
                      condition);
    else
        room_complain(flight->room, "a message bounced (%s)", condition);
    iq_cancel(flight->account->iqs, flight);
    flight->straggling = TRUE;
    room_doubt(flight->room);
    chat_wake(&flight->account->context);
}

/* A place may forbid links and yet take the caption, which would leave its readers with no board.
 * The message's fate is still the caption's. */
static void make_up_for_picture(Flight *flight)
{
    g_autofree char *id = g_steal_pointer(&flight->picture_id);
    Outgoing figure = flight->outgoing;

    figure.token = id;
    figure.state = NULL;
    if (is_still_writable(flight) &&
        outgoing_write(flight->account, &figure, NULL, flight->account->prepared))
        chat_wake(&flight->account->context);
}

void outbound_bounced(Account *account, const Jid *from, Stanza *error)
{
    const char *id = stanza_attribute(error, "id");
    Flight *flight = find_flight(account, id);

    if (flight == NULL || strcmp(from->bare, flight->bare) != 0)
        return;
    if (strcmp(id, flight->outgoing.token) != 0) {
        if (!stanza_is_unreachable(error))
            make_up_for_picture(flight);
        return;
    }

    Room *room = flight->room;
    gboolean passing = stanza_is_unreachable(error) ||
                       stanza_has(stanza_child(error, "error", NULL), "type", "wait");
    if (room != NULL && stanza_is_unreachable(error))
        room_doubt(room);
    if (passing || room == NULL)
        settle_bounced(flight, error, passing);
    else if (flight->kind == PLACE_ROOM && !room->has_voice)
        settle(flight, CHAT_LOST);
    else
        take_refusal(flight, stanza_condition(error));
}

void outbound_settle_all(Account *account, const Room *room, ChatFate fate)
{
    for (GList *link = account->flights.head; link != NULL;) {
        Flight *flight = link->data;
        link = link->next;
        /* Nobody can have refused what has not left yet. */
        if (room == NULL || flight->room == room)
            settle(flight, flight->upload != NULL ? CHAT_LOST : fate);
    }
}
