#include "chat/xmpp/outbound.h"

#include <string.h>

#include "chat/xmpp/places.h"
#include "chat/xmpp/secrecy.h"
#include "chat/xmpp/setbacks.h"

enum {
    /* Under Debian's stock ejabberd, four boards take about a second. */
    FLIGHTS_MAX = 4,
    FLIGHTS_PER_PLACE = 2,
    /* After this, a place on a slow server no longer holds up others. */
    STRAGGLER_MS = 3000,
    /* Servers take up to two minutes to give up on reaching another. */
    FAR_PINGS_MAX = 4,
};

typedef struct {
    Account *account;
    Room *room; /* NULL in a direct chat. */
    char *token;
    char *place;
    char *bare; /* Of the recipient. */
    PlaceKind kind;
    int far_pings;     /* That went unanswered. */
    gboolean prepared; /* Not sent yet. */
    gboolean straggling;
    guint timer;
} Flight;

static void drop(Flight *flight)
{
    g_queue_remove(&flight->account->flights, flight);
    iq_cancel(flight->account->iqs, flight);
    g_clear_handle_id(&flight->timer, g_source_remove);
    g_free(flight->token);
    g_free(flight->place);
    g_free(flight->bare);
    g_free(flight);
}

static void report(Account *account, const ChatReceipt *receipt)
{
    account->context.sink->receipt(account->context.sink, &account->chat, receipt);
}

static void settle(Flight *flight, ChatFate fate)
{
    if (fate == CHAT_DELIVERED)
        setbacks_note_delivery(flight->account, flight->place);
    report(flight->account, &(ChatReceipt){.token = flight->token,
                                           .fate = fate,
                                           .id = flight->token,
                                           .time = account_now(flight->account)});
    drop(flight);
}

static Flight *find_flight(const Account *account, const char *token)
{
    for (GList *link = account->flights.head; link != NULL; link = link->next) {
        if (g_strcmp0(((Flight *)link->data)->token, token) == 0)
            return link->data;
    }
    return NULL;
}

static gboolean is_open(const Account *account, const char *place)
{
    int counted = 0;
    int here = 0;

    for (GList *link = account->flights.head; link != NULL; link = link->next) {
        const Flight *flight = link->data;
        counted += !flight->straggling;
        here += strcmp(flight->place, place) == 0;
    }
    if (!account->online || counted >= FLIGHTS_MAX || here >= FLIGHTS_PER_PLACE ||
        setbacks_is_resting(account, place))
        return FALSE;

    Destination to = place_resolve(account, place);
    if (to.kind == PLACE_DIRECT)
        return TRUE;
    if (to.room == NULL || to.room->state != ROOM_IN || to.room->doubted)
        return FALSE;
    return to.kind == PLACE_ROOM ? to.room->has_voice
                                 : occupants_by_identity(to.room, to.person) != NULL;
}

gboolean outbound_ready(Chat *chat, const char *place)
{
    Account *account = (Account *)chat;

    return is_open(account, place) &&
           (!secrecy_holds(account, place) || secrecy_is_ready(account, place));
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
    account_wake(flight->account);
    return G_SOURCE_REMOVE;
}

static void set_back(Flight *flight, Stanza *error, gboolean passing)
{
    settle(flight, setbacks_note_bounce(flight->account, flight->place, flight->bare,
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
        set_back(flight, reply, TRUE);
    } else if (account_check_reply(account, reply)) {
        settle(flight, CHAT_DELIVERED);
    }
}

/* FALSE if the message must be encrypted, and cannot be. */
static gboolean append_content(Account *account, GString *out, const ChatMessage *message)
{
    g_autofree char *body = chat_message_text(message, TRUE);

    if (!message->in_clear && secrecy_holds(account, message->place))
        return !message->unsaved && secrecy_seal(account, message->place, body, out);
    xml_append_text(g_string_append(out, "<body>"), body);
    g_string_append(out, "</body>");
    if (message->state != NULL) {
        xml_append_text(g_string_append(out, "<json xmlns='" NS_JSON "'>"), message->state);
        g_string_append(out, "</json>");
    }
    return TRUE;
}

static void append_message(GString *out, const Destination *to, const char *token,
                           const char *content)
{
    if (to->kind == PLACE_ROOM)
        xml_append(out, "<message type='groupchat' to='%s'", to->room->jid);
    else if (to->kind == PLACE_DIRECT)
        xml_append(out, "<message type='chat' to='%s'", to->person);
    else
        xml_append(out, "<message type='chat' to='%s/%s'", to->room->jid,
                   occupants_by_identity(to->room, to->person)->nick);
    /* Clients know a repeated message by its origin id, and it survives rooms that rewrite ids. */
    xml_append(out, " id='%s'><origin-id xmlns='" NS_SID "' id='%s'/>", token, token);
    g_string_append(out, content);
    if (to->kind == PLACE_WHISPER)
        g_string_append(out, "<x xmlns='" NS_MUC_USER "'/>");
    g_string_append(out, "</message>");
}

static gboolean on_unsendable(gpointer data)
{
    Flight *flight = data;

    flight->timer = 0;
    settle(flight, CHAT_REJECTED);
    return G_SOURCE_REMOVE;
}

void outbound_send(Chat *chat, const ChatMessage *message)
{
    Account *account = (Account *)chat;
    Destination to = place_resolve(account, message->place);
    g_autoptr(GString) content = g_string_new(NULL);
    Flight *flight = g_new(Flight, 1);

    *flight = (Flight){
        .account = account,
        .room = to.room,
        .token = g_strdup(message->token),
        .place = g_strdup(message->place),
        .bare = g_strdup(to.kind == PLACE_DIRECT ? to.person : to.room->jid),
        .kind = to.kind,
        .prepared = TRUE,
    };
    g_queue_push_tail(&account->flights, flight);
    if (!append_content(account, content, message)) {
        /* The host takes no receipt while it is sending. */
        flight->timer = g_timeout_add(0, on_unsendable, flight);
        return;
    }
    append_message(account->prepared, &to, message->token, content->str);
    flight->timer = g_timeout_add(STRAGGLER_MS, on_straggling, flight);
    if (to.kind != PLACE_ROOM)
        iq_append(account->iqs, account->prepared, "get", witness(flight), XML_PING, on_pong,
                  flight);
}

void outbound_flush(Chat *chat, gboolean committed)
{
    Account *account = (Account *)chat;

    if (committed && account->prepared->len > 0)
        link_send(account->link, account->prepared->str);
    g_string_truncate(account->prepared, 0);
    for (GList *link = account->flights.head; link != NULL;) {
        Flight *flight = link->data;
        link = link->next;
        if (flight->prepared && !committed)
            drop(flight);
        else
            flight->prepared = FALSE;
    }
}

void outbound_delivered(Account *account, const char *token, const char *id, int64_t time)
{
    Flight *flight = find_flight(account, token);

    report(account, &(ChatReceipt){.token = token, .fate = CHAT_DELIVERED, .id = id, .time = time});
    if (flight != NULL) {
        setbacks_note_delivery(account, flight->place);
        drop(flight);
    }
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
    account_wake(flight->account);
}

void outbound_bounced(Account *account, const Jid *from, Stanza *error)
{
    Flight *flight = find_flight(account, stanza_attribute(error, "id"));

    if (flight == NULL || strcmp(from->bare, flight->bare) != 0)
        return;

    Room *room = flight->room;
    gboolean passing = stanza_is_unreachable(error) ||
                       stanza_has(stanza_child(error, "error", NULL), "type", "wait");
    if (room != NULL && stanza_is_unreachable(error))
        room_doubt(room);
    if (passing || room == NULL)
        set_back(flight, error, passing);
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
        if (room == NULL || flight->room == room)
            settle(flight, fate);
    }
}
