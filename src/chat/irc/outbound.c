#include "chat/irc/outbound.h"

#include <string.h>

#include "chat/irc/compose.h"
#include "chat/irc/meters.h"
#include "chat/irc/mutes.h"
#include "chat/irc/nicks.h"
#include "chat/irc/places.h"
#include "chat/irc/refusers.h"

/* A channel refuses a muted bot and a forbidden word with the same error. So this line follows a
 * refusal. If it is refused too, the bot is muted. If not, it stands for the message. */
#define HARMLESS_LINE "…"

enum {
    ERR_NOSUCHNICK = 401,
    ERR_TARGETTOOFAST = 439,
    ERR_TARGCHANGE = 707,
};

enum {
    /* The server passes a line on with ":nick!user@host " before it, within the same 512 bytes,
     * and may change the last two without telling. */
    MASK_BYTES = 20 + 1 + 64,
    REST_SECONDS = 30,
    /* Someone who floods their own nick must not stop their clock for long. */
    PRIVATE_DROPS_MAX = 5,
};

typedef struct IrcDelivery {
    char *token;
    char *place;
    char *target; /* NULL for someone who is out of sight. */
    GStrv lines;
    guint sent;
    gboolean coloured;
    gboolean committed;
    gboolean in_volley;
    gboolean testing;   /* It was refused, and HARMLESS_LINE is to find out why. */
    guint mode_changes; /* The channel's count, when the message was prepared. */
    int drops;    /* If lines of the last volley came too fast: for how many tries in a row. */
    int refusal;  /* The first numeric in answer to the last volley, or 0. */
    char *reason; /* Its words. */
} Delivery;

static void delivery_free(Delivery *delivery)
{
    g_free(delivery->token);
    g_free(delivery->place);
    g_free(delivery->target);
    g_strfreev(delivery->lines);
    g_free(delivery->reason);
    g_free(delivery);
}

static void settle(IrcSession *session, ChatFate fate)
{
    Delivery *delivery = g_steal_pointer(&session->delivery);

    session->context.sink->receipt(session->context.sink, &session->chat,
                                   &(ChatReceipt){.token = delivery->token,
                                                  .fate = fate,
                                                  .time = chat_now(&session->context)});
    delivery_free(delivery);
}

/* NULL if the place cannot be written to just now. */
static const char *target_of(const IrcSession *session, const char *place)
{
    const IrcChannel *channel = irc_place_channel(session, place);
    const IrcPerson *person = irc_place_person(session, place);

    if (channel != NULL)
        return channel->state == IRC_CHANNEL_IN ? channel->name : NULL;
    return person != NULL ? person->nick : NULL;
}

/* A channel's messages wait for the bot's return. A person's do not wait for theirs: to quit must
 * not stop one's clock. */
gboolean irc_outbound_ready(Chat *chat, const char *place)
{
    const IrcSession *session = (IrcSession *)chat;
    const IrcChannel *channel = irc_place_channel(session, place);

    return session->phase == IRC_ONLINE &&
           (channel == NULL || irc_mutes_may_try(session, channel)) && session->delivery == NULL &&
           !g_hash_table_contains(session->rests, place) && irc_meters_have_room(session, place) &&
           (!irc_place_is_channel(place) || target_of(session, place) != NULL);
}

static gsize framing_bytes(const char *target)
{
    return strlen("PRIVMSG  :\r\n") + strlen(target);
}

static GStrv compose(const IrcSession *session, const Delivery *delivery, ChatMessage message)
{
    g_autofree char *heading = irc_nicks_unquote(session, message.heading);
    g_autofree char *text = irc_nicks_unquote(session, message.text);
    gsize source = strlen(":! ") + strlen(session->nick) + MASK_BYTES;

    message.heading = heading;
    message.text = text;
    return irc_compose(&message, IRC_LINE_BYTES - source - framing_bytes(delivery->target),
                       delivery->coloured);
}

void irc_outbound_send(Chat *chat, const ChatMessage *message)
{
    IrcSession *session = (IrcSession *)chat;
    const IrcChannel *channel = irc_place_channel(session, message->place);
    Delivery *delivery = g_new(Delivery, 1);

    *delivery = (Delivery){.token = g_strdup(message->token),
                           .place = g_strdup(message->place),
                           .target = g_strdup(target_of(session, message->place)),
                           .mode_changes = channel != NULL ? channel->voice.mode_changes : 0,
                           .coloured = message->inks != NULL && session->options.colours &&
                                       (channel == NULL || !channel->colourless)};
    if (delivery->target != NULL)
        delivery->lines = compose(session, delivery, *message);
    session->delivery = delivery;
}

void irc_outbound_release(Chat *chat)
{
    IrcSession *session = (IrcSession *)chat;
    Delivery *delivery = session->delivery;

    if (delivery == NULL || delivery->committed)
        return;
    delivery->committed = TRUE;
    if (delivery->lines == NULL || delivery->lines[0] == NULL)
        settle(session, CHAT_REJECTED);
    else
        irc_pacer_run(session);
}

void irc_outbound_roll_back(Chat *chat, ChatNotice *notices, guint count)
{
    IrcSession *session = (IrcSession *)chat;

    if (session->delivery != NULL && !session->delivery->committed)
        g_clear_pointer(&session->delivery, delivery_free);
    chat_prepare_notices(chat, notices, count);
    irc_outbound_release(chat);
}

/* A nick may have changed hands since the message was prepared. */
static gboolean is_on_target(const IrcSession *session)
{
    return g_strcmp0(target_of(session, session->delivery->place), session->delivery->target) == 0;
}

static int send_lines(IrcSession *session, Delivery *delivery, int most)
{
    gsize bytes = 0;
    int count = 0;

    for (; delivery->lines[delivery->sent] != NULL && count < most; count++) {
        const char *line = delivery->lines[delivery->sent];
        bytes += framing_bytes(delivery->target) + strlen(line);
        if (bytes > IRC_VOLLEY_BYTES)
            break;
        irc_session_send(session, "PRIVMSG %s :%s", delivery->target, line);
        delivery->sent++;
    }
    irc_meters_note_sent(session, delivery->place, count);
    return count;
}

static int fire(IrcSession *session)
{
    Delivery *delivery = session->delivery;

    if (delivery == NULL || !delivery->committed)
        return 0;
    if (!is_on_target(session)) {
        settle(session, CHAT_LOST);
        return 0;
    }

    int allowance = irc_meters_allowance(session, delivery->place);
    if (allowance == 0)
        return 0;
    delivery->in_volley = TRUE;
    if (delivery->testing) {
        irc_session_send(session, "PRIVMSG %s :" HARMLESS_LINE, delivery->target);
        return 1;
    }

    /* Refused lines count against the pace that all places share, so one is tried alone. */
    const IrcChannel *channel = irc_place_channel(session, delivery->place);
    return send_lines(session, delivery, channel != NULL && channel->voice.refused ? 1 : allowance);
}

static gboolean is_in_volley_to(const IrcSession *session, const char *target)
{
    const Delivery *delivery = session->delivery;

    return delivery != NULL && delivery->in_volley &&
           irc_support_same(&session->support, delivery->target, target);
}

/* A bouncer answers a PING itself, so the notice may come after the receipt. */
void irc_outbound_dropped(IrcSession *session, const char *target)
{
    Delivery *delivery = session->delivery;

    if (is_in_volley_to(session, target)) {
        delivery->drops = irc_meters_note_dropped(session, delivery->place, target);
    } else if (irc_channels_find_joined(session, target) != NULL) {
        g_autofree char *place = irc_place_of_name(session, target);
        irc_meters_note_dropped(session, place, target);
    }
}

void irc_outbound_refused(IrcSession *session, const IrcMessage *message)
{
    Delivery *delivery = session->delivery;
    const char *target = irc_message_param(message, 1);
    IrcPerson *person = irc_people_find(session, target);

    if (!is_in_volley_to(session, target)) {
        if (person != NULL)
            irc_refusers_take_late(session, person, message);
    } else if (delivery->refusal == 0) {
        delivery->refusal = message->numeric;
        g_free(delivery->reason);
        delivery->reason = g_strdup(irc_message_last(message));
    }
}

/* Servers forbid colours under several modes, with the same error as for a ban. */
static ChatFate doubt_colours(IrcChannel *channel)
{
    channel->colourless = channel->colours_doubted = TRUE;
    return CHAT_LOST;
}

/* The server has answered HARMLESS_LINE. */
static ChatFate judge_test(IrcSession *session, IrcChannel *channel, const Delivery *delivery)
{
    gboolean modes_changed = channel->voice.mode_changes != delivery->mode_changes;

    if (delivery->refusal != 0) {
        channel->colourless &= !channel->colours_doubted;
        channel->colours_doubted = FALSE;
        irc_mutes_refused(session, channel, delivery->reason, modes_changed);
        return CHAT_LOST;
    }
    /* A mute may have ended between the two. */
    if (modes_changed)
        return CHAT_LOST;
    irc_mutes_heard(session, channel);
    if (delivery->coloured)
        return doubt_colours(channel);
    irc_channel_complain(session, channel,
                         "a message was refused for what it says (%s), and is dropped",
                         delivery->reason);
    return CHAT_REJECTED;
}

static void take_channel_refusal(IrcSession *session, IrcChannel *channel, Delivery *delivery)
{
    if (!irc_mutes_may_try(session, channel)) {
        settle(session, CHAT_LOST);
    } else if (delivery->coloured && !channel->voice.refused &&
               !irc_mutes_seems_muted(session, channel)) {
        settle(session, doubt_colours(channel));
    } else {
        delivery->testing = TRUE;
        delivery->refusal = 0;
    }
}

static ChatFate judge_in_private(IrcSession *session, IrcPerson *person, const Delivery *delivery)
{
    if (delivery->refusal == ERR_NOSUCHNICK) {
        irc_people_forget(session, delivery->target);
        /* Their account may have another connection. */
        return CHAT_LOST;
    }

    g_autofree char *text = g_strjoinv("\n", delivery->lines);
    irc_refusers_report(session, person, text, delivery->reason);
    return CHAT_REJECTED;
}

static void settle_as_delivered(IrcSession *session, const Delivery *delivery)
{
    IrcPerson *person = irc_place_person(session, delivery->place);
    g_autofree char *text = g_strjoinv("\n", delivery->lines);

    if (person != NULL)
        irc_refusers_note_sent(session, person, text);
    irc_meters_note_delivered(session, delivery->place);
    settle(session, CHAT_DELIVERED);
}

static void land(IrcSession *session, int64_t live_since)
{
    Delivery *delivery = session->delivery;
    IrcChannel *channel = irc_place_channel(session, delivery->place);

    (void)live_since;
    delivery->in_volley = FALSE;
    if (delivery->drops > 0 && (channel != NULL || delivery->refusal == 0)) {
        settle(session,
               channel == NULL && delivery->drops >= PRIVATE_DROPS_MAX ? CHAT_REJECTED : CHAT_LOST);
    } else if (delivery->refusal == 0 && !delivery->testing) {
        /* Modes that have changed since may have muted the bot just after these lines. */
        if (channel != NULL && channel->state == IRC_CHANNEL_IN &&
            channel->voice.mode_changes == delivery->mode_changes)
            irc_mutes_heard(session, channel);
        if (delivery->lines[delivery->sent] == NULL)
            settle_as_delivered(session, delivery);
    } else if (!is_on_target(session)) {
        settle(session, CHAT_LOST);
    } else if (delivery->refusal == ERR_TARGETTOOFAST || delivery->refusal == ERR_TARGCHANGE) {
        g_hash_table_insert(session->rests, g_strdup(delivery->place),
                            GINT_TO_POINTER(REST_SECONDS));
        settle(session, CHAT_LOST);
    } else if (channel == NULL) {
        settle(session,
               judge_in_private(session, irc_place_person(session, delivery->place), delivery));
    } else if (delivery->testing) {
        settle(session, judge_test(session, channel, delivery));
    } else {
        take_channel_refusal(session, channel, delivery);
    }
}

const IrcSource irc_outbound_source = {fire, land};

void irc_outbound_lose(IrcSession *session)
{
    if (session->delivery != NULL)
        settle(session, CHAT_LOST);
}

void irc_outbound_tick(IrcSession *session)
{
    GHashTableIter iter;
    gpointer left;

    g_hash_table_iter_init(&iter, session->rests);
    while (g_hash_table_iter_next(&iter, NULL, &left)) {
        if (GPOINTER_TO_INT(left) > 1) {
            g_hash_table_iter_replace(&iter, GINT_TO_POINTER(GPOINTER_TO_INT(left) - 1));
        } else {
            g_hash_table_iter_remove(&iter);
            chat_wake(&session->context);
        }
    }
}
