#include "chat/matrix/inbound.h"

#include <string.h>

#include "base/text.h"
#include "chat/matrix/parking.h"
#include "chat/matrix/pills.h"
#include "chat/matrix/sender.h"

static ChatUser describe(const MatrixRoom *room, const char *user, GPtrArray *strings)
{
    char *identity = g_strconcat(MATRIX_IDENTITY_PREFIX, user, NULL);
    char *name = rooms_name(room, user);

    g_ptr_array_add(strings, identity);
    g_ptr_array_add(strings, name);
    return (ChatUser){.identities = {identity}, .name = name, .address = user};
}

static ChatPlace place_of(const MatrixAccount *account, const MatrixRoom *room)
{
    gboolean direct = rooms_is_direct(&account->rooms, room);

    return (ChatPlace){.address = rooms_place_of(&account->rooms, room),
                       .direct = direct,
                       .admitted = room->opened_as != NULL,
                       .private = direct || room->encrypted || !room->public};
}

/* Someone other than the bot who has joined, or NULL. */
static const char *find_person(const MatrixAccount *account, const MatrixRoom *room)
{
    GHashTableIter iter;
    gpointer user;
    gpointer member;

    g_hash_table_iter_init(&iter, room->members);
    while (g_hash_table_iter_next(&iter, &user, &member)) {
        if (((Member *)member)->joined && strcmp(user, account->api.options.user) != 0)
            return user;
    }
    return NULL;
}

void inbound_arrival(MatrixAccount *account, const MatrixRoom *room)
{
    ChatSink *sink = account->api.context.sink;
    ChatPlace place = place_of(account, room);
    const char *user = place.direct ? find_person(account, room) : NULL;

    /* An upgraded room is the same place as the old one. In an encrypted room that the bot cannot
     * serve, nothing that it said could be sent. */
    if (room->on_trial || rooms_is_heir(&account->rooms, room) ||
        (room->encrypted && account->e2ee == NULL) || (place.direct && user == NULL))
        return;

    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    ChatUser person = user != NULL ? describe(room, user, strings) : (ChatUser){0};
    sink->arrived(sink, &account->chat, &place, user != NULL ? &person : NULL);
}

/* `what` has the text and how it relates to other messages; this adds who sent it and where. */
static void emit(MatrixAccount *account, const MatrixRoom *room, Json *event, ChatEvent what,
                 const GPtrArray *mentioned)
{
    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) mentions = g_array_new(FALSE, FALSE, sizeof(ChatUser));
    const char *sender = value_text(event, "sender");
    ChatSink *sink = account->api.context.sink;

    for (guint i = 0; mentioned != NULL && i < mentioned->len; i++) {
        ChatUser user = describe(room, mentioned->pdata[i], strings);
        g_array_append_val(mentions, user);
    }
    what.place = place_of(account, room);
    what.sender = describe(room, sender, strings);
    what.moderates = rooms_may_moderate(&account->rooms, room, sender);
    what.mentions = (const ChatUser *)(void *)mentions->data;
    what.mention_count = mentions->len;
    what.id = what.handle = value_text(event, "event_id");
    sink->event(sink, &account->chat, &what);
}

static ChatEvent read_relation(Json *relation)
{
    const char *target = value_text(relation, "event_id");
    gboolean threaded = value_is(relation, "rel_type", "m.thread");

    return (ChatEvent){
        .thread = threaded ? target : NULL,
        .edits = value_is(relation, "rel_type", "m.replace") ? target : NULL,
        /* In a thread, every message poses as a reply for the sake of older clients. */
        .reply_to = threaded && value_is_true(relation, "is_falling_back")
                        ? NULL
                        : value_text(value_object(relation, "m.in_reply_to"), "event_id"),
    };
}

/* `content` is the event's own, or what was encrypted in it. Relations are always in the clear. */
static void take_message(MatrixAccount *account, const MatrixRoom *room, Json *event, Json *content,
                         int64_t time, gboolean overtaken)
{
    ChatEvent what = read_relation(value_object(value_object(event, "content"), "m.relates_to"));
    Json *shown = what.edits != NULL ? value_object(content, "m.new_content") : content;

    /* A notice is another bot's, and a redacted message has no body. */
    if (value_text(shown, "body") == NULL || value_is(shown, "msgtype", "m.notice") ||
        value_is(content, "msgtype", "m.notice"))
        return;

    /* No answer could be sent. */
    if (room->encrypted && account->e2ee == NULL) {
        inbound_unreadable(account, room, event, E2EE_BROKEN);
        return;
    }

    gboolean is_reply = what.reply_to != NULL || what.thread != NULL;
    g_autoptr(GPtrArray) mentioned = g_ptr_array_new();
    g_autofree char *text =
        value_is(shown, "msgtype", "m.text")
            ? pills_read(shown, is_reply, room, account->api.options.user, mentioned)
            : g_strdup("");
    what.text = text;
    const char *html = value_text(shown, "formatted_body");
    const char *own_html = html != NULL ? g_strrstr(html, "</mx-reply>") : NULL;
    what.in_code = html != NULL && strstr(own_html != NULL ? own_html : html, "<code") != NULL;
    what.time = time;
    what.overtaken = overtaken;
    emit(account, room, event, what, mentioned);
}

/* The relation in a content, if it is that of a reaction; or NULL. */
static Json *annotation_in(Json *content)
{
    Json *relation = value_object(content, "m.relates_to");

    return value_is(relation, "rel_type", "m.annotation") ? relation : NULL;
}

/* As take_message(). Some clients encrypt the emoji, and leave only its target in the clear. */
static void take_reaction(MatrixAccount *account, const MatrixRoom *room, Json *event,
                          Json *content, int64_t time, gboolean overtaken)
{
    Json *relation = annotation_in(content) != NULL ? annotation_in(content)
                                                    : annotation_in(value_object(event, "content"));
    const char *target = value_text(relation, "event_id");
    const char *key = value_text(relation, "key");

    if (target == NULL || key == NULL || strlen(key) > CHAT_REACTION_BYTES_MAX ||
        (room->encrypted && account->e2ee == NULL))
        return;

    g_autofree char *text = text_clean(key);
    emit(account, room, event,
         (ChatEvent){.text = text,
                     .reply_to = target,
                     .time = time,
                     .is_reaction = TRUE,
                     .overtaken = overtaken},
         NULL);
}

E2eeOpening inbound_open(MatrixAccount *account, const MatrixRoom *room, Json *event, int64_t time,
                         gboolean overtaken)
{
    g_autoptr(Json) plain = NULL;
    E2eeOpening opening = e2ee_decrypt(account->e2ee, room->id, event, &plain);

    if (opening == E2EE_OPENED && value_is(plain, "type", "m.room.message"))
        take_message(account, room, event, value_object(plain, "content"), time, overtaken);
    else if (opening == E2EE_OPENED && value_is(plain, "type", "m.reaction"))
        take_reaction(account, room, event, value_object(plain, "content"), time, overtaken);
    return opening;
}

void inbound_unreadable(MatrixAccount *account, const MatrixRoom *room, Json *event,
                        E2eeOpening opening)
{
    ChatUnreadable why = opening == E2EE_BROKEN ? CHAT_DAMAGED : CHAT_KEY_MISSING;

    /* Most reactions are not meant for the bot. */
    if (annotation_in(value_object(event, "content")) != NULL)
        return;
    emit(account, room, event, (ChatEvent){.why = account->e2ee != NULL ? why : CHAT_CIPHER_FORCED},
         NULL);
}

/* An age holds whatever the clocks say. A stamp does not, so it is believed only as far as it lies
 * between the last sync and now. */
static int64_t sent_at(const MatrixAccount *account, Json *event)
{
    int64_t now = chat_now(&account->api.context);
    int64_t last_sync = chat_wall_time(&account->api.context, account->heard_at);
    int64_t stamp = value_number(event, "origin_server_ts", now);
    int64_t age = value_number(value_object(event, "unsigned"), "age", now - MAX(stamp, last_sync));

    return now - CLAMP(age, 0, now - 1);
}

void inbound_event(MatrixAccount *account, const MatrixRoom *room, Json *event)
{
    const char *sender = value_text(event, "sender");
    const char *id = value_text(event, "event_id");
    const char *transaction = value_text(value_object(event, "unsigned"), "transaction_id");
    Json *content = value_object(event, "content");
    int64_t time = sent_at(account, event);

    if (!matrix_is_user_id(sender) || id == NULL || value_text(event, "state_key") != NULL)
        return;
    if (strcmp(sender, account->api.options.user) == 0) {
        if (transaction != NULL)
            sender_echoed(account->sender, rooms_place_of(&account->rooms, room), transaction, id,
                          time);
    } else if (value_is(event, "type", "m.room.message")) {
        take_message(account, room, event, content, time, FALSE);
    } else if (value_is(event, "type", "m.reaction")) {
        take_reaction(account, room, event, content, time, FALSE);
    } else if (value_is(event, "type", "m.room.encrypted") &&
               value_text(content, "algorithm") != NULL) {
        E2eeOpening opening =
            account->e2ee != NULL ? inbound_open(account, room, event, time, FALSE) : E2EE_BROKEN;
        if (opening == E2EE_NO_KEY_YET)
            parking_add(account->parking, room, event, time);
        else if (opening != E2EE_OPENED)
            inbound_unreadable(account, room, event, opening);
    }
}
