#include "chat/matrix/sender.h"

#include <string.h>

#include "base/log.h"
#include "chat/matrix/buttons.h"
#include "chat/matrix/compose.h"
#include "chat/matrix/direct_chats.h"
#include "chat/matrix/media.h"

/* How long after its last refusal the server is taken to be rationing us. */
#define RATIONING MINUTE

enum {
    POSTS_MAX = 4,
    SEALINGS_MAX = 32,
    REFUSALS_MAX = 5,
    DEFAULT_RATION_WAIT_MS = 5000,
};

/* A place whose last message failed. */
typedef struct {
    Sender *sender;
    Backoff backoff;
    guint timer; /* While it rests. */
    Strikes strikes;
} Trouble;

typedef struct {
    Sender *sender;
    char *token; /* The transaction id too. */
    char *place;
    char *room; /* NULL for a chat that is gone. */
    char *thread;
    char *replaces;
    Json *content;
    Json *image;         /* What is sent instead if the picture can be; or NULL. */
    GBytes *png;         /* NULL once the image has its address. */
    MediaUpload *upload; /* While it is under way. */
    GStrv buttons;
    gboolean secret;
    gboolean in_clear;
    gboolean started;
    gboolean sealing; /* It waits for keys, maybe from a server that is dead. */
} Delivery;

struct Sender {
    MatrixAccount *account;
    GQueue deliveries;
    Buttons *buttons;
    GHashTable *troubles; /* By place. */
    GHashTable *images;   /* By place: a lost message's token and image, to spare an upload. */
    guint pause;          /* The timer of a wait that the server asked for. */
    int64_t rationed_until;
    gboolean told_of_bar;
};

static void trouble_free(gpointer data)
{
    Trouble *trouble = data;

    g_clear_handle_id(&trouble->timer, g_source_remove);
    g_free(trouble);
}

static void drop(Delivery *delivery)
{
    g_queue_remove(&delivery->sender->deliveries, delivery);
    g_clear_pointer(&delivery->upload, media_cancel);
    json_object_put(delivery->content);
    json_object_put(delivery->image);
    g_bytes_unref(delivery->png);
    g_strfreev(delivery->buttons);
    g_free(delivery->replaces);
    g_free(delivery->token);
    g_free(delivery->place);
    g_free(delivery->room);
    g_free(delivery->thread);
    g_free(delivery);
}

static void report(const Sender *sender, const ChatReceipt *receipt)
{
    ChatSink *sink = sender->account->api.context.sink;

    sink->receipt(sink, &sender->account->chat, receipt);
}

static void settle(Delivery *delivery, ChatFate fate, const char *id)
{
    Sender *sender = delivery->sender;

    if (fate != CHAT_LOST)
        g_hash_table_remove(sender->troubles, delivery->place);
    else if (delivery->image != NULL && delivery->png == NULL)
        g_hash_table_insert(sender->images, g_strdup(delivery->place),
                            OBJECT(delivery->token, json_object_get(delivery->image)));
    report(sender, &(ChatReceipt){.token = delivery->token,
                                  .fate = fate,
                                  .id = id,
                                  .time = chat_now(&sender->account->api.context)});
    drop(delivery);
}

static void release_json(gpointer value)
{
    json_object_put(value);
}

Sender *sender_new(MatrixAccount *account)
{
    Sender *sender = g_new0(Sender, 1);

    sender->account = account;
    sender->buttons = buttons_new(account);
    sender->troubles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, trouble_free);
    sender->images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_json);
    return sender;
}

void sender_free(Sender *sender)
{
    while (sender->deliveries.head != NULL)
        settle(sender->deliveries.head->data, CHAT_LOST, NULL);
    buttons_free(sender->buttons);
    g_clear_handle_id(&sender->pause, g_source_remove);
    g_hash_table_unref(sender->troubles);
    g_hash_table_unref(sender->images);
    g_free(sender);
}

gboolean sender_rationed(const Sender *sender)
{
    int64_t now = chat_monotonic(&sender->account->api.context);

    /* It may have been a button that was refused. */
    return now < sender->rationed_until || now - sender->account->limited_at < RATIONING;
}

static guint count_sealing(const Sender *sender)
{
    guint count = 0;

    for (GList *link = sender->deliveries.head; link != NULL; link = link->next)
        count += ((Delivery *)link->data)->sealing ? 1 : 0;
    return count;
}

/* Those that take up a slot. Under rationing an upload does, or all rooms would post at once. */
static guint count_posts(const Sender *sender)
{
    guint count = 0;

    for (GList *link = sender->deliveries.head; link != NULL; link = link->next) {
        const Delivery *delivery = link->data;
        count +=
            !delivery->sealing && (delivery->upload == NULL || sender_rationed(sender)) ? 1 : 0;
    }
    return count;
}

/* A direct chat is written to in any case. Its refusal starts the clock, or a player could stop
 * theirs by muting the bot. */
static gboolean is_muted_room(const Rooms *rooms, const MatrixRoom *room)
{
    return room != NULL && !rooms_may_post(rooms, room) && !rooms_is_direct(rooms, room);
}

gboolean sender_ready(const Sender *sender, const char *place)
{
    if (sender->pause != 0 || count_posts(sender) >= (sender_rationed(sender) ? 1 : POSTS_MAX))
        return FALSE;
    for (GList *link = sender->deliveries.head; link != NULL; link = link->next) {
        if (strcmp(((Delivery *)link->data)->place, place) == 0)
            return FALSE;
    }

    /* A message for a chat that is gone is refused, so that no clock waits for it. */
    if (direct_chats_is_gone(sender->account->direct_chats, place))
        return TRUE;

    const MatrixRoom *room = rooms_at(&sender->account->rooms, place);
    const Trouble *trouble = g_hash_table_lookup(sender->troubles, place);
    return room != NULL && room->joined && room->has_state && !rooms_is_replaced(room) &&
           !direct_chats_is_held(sender->account->direct_chats, place) &&
           !is_muted_room(&sender->account->rooms, room) &&
           (!room->encrypted || count_sealing(sender) < SEALINGS_MAX) &&
           (trouble == NULL || trouble->timer == 0);
}

static gboolean on_rested(gpointer data)
{
    Trouble *trouble = data;

    trouble->timer = 0;
    chat_wake(&trouble->sender->account->api.context);
    return G_SOURCE_REMOVE;
}

/* Whether the server refuses the account as a whole, until its operator or its admin acts. */
static gboolean is_account_barred(const Reply *reply)
{
    static const char *const codes[] = {"M_CONSENT_NOT_GIVEN", "M_RESOURCE_LIMIT_EXCEEDED",
                                        "M_USER_LOCKED", "M_USER_SUSPENDED", NULL};

    return reply != NULL && g_strv_contains(codes, reply->code);
}

/* A refusal may pass too: the tombstone or the mute that explains it can be a sync behind. */
static void fail(Delivery *delivery, const Reply *reply)
{
    Sender *sender = delivery->sender;
    Trouble *trouble = g_hash_table_lookup(sender->troubles, delivery->place);

    if (trouble == NULL) {
        trouble = g_new0(Trouble, 1);
        trouble->sender = sender;
        g_hash_table_insert(sender->troubles, g_strdup(delivery->place), trouble);
    }
    if (is_account_barred(reply)) {
        if (!sender->told_of_bar)
            log_warning("[%s] the server lets the account post nothing (%s), so its messages wait; "
                        "ask the server's admin",
                        sender->account->api.options.title, reply->fault);
        sender->told_of_bar = TRUE;
    } else if (reply != NULL && api_gives_up(&trouble->strikes, REFUSALS_MAX, reply)) {
        log_warning("[%s] %s: a message was refused (%s), and is dropped",
                    sender->account->api.options.title, delivery->room, reply->fault);
        settle(delivery, CHAT_REJECTED, NULL);
        return;
    }
    trouble->timer = g_timeout_add(api_retry_wait(&trouble->backoff, API_OUTAGE_WAIT_MS, reply),
                                   on_rested, trouble);
    settle(delivery, CHAT_LOST, NULL);
}

static gboolean on_pause_over(gpointer data)
{
    Sender *sender = data;

    sender->pause = 0;
    chat_wake(&sender->account->api.context);
    return G_SOURCE_REMOVE;
}

static void ration(Sender *sender, guint wait_ms)
{
    MatrixAccount *account = sender->account;

    matrix_account_note_limit(account);
    sender->rationed_until = chat_monotonic(&account->api.context) + wait_ms + RATIONING;
    g_clear_handle_id(&sender->pause, g_source_remove);
    sender->pause = g_timeout_add(wait_ms, on_pause_over, sender);
}

static void start(Delivery *delivery);

static void on_sent(void *data, const Reply *reply)
{
    Delivery *delivery = data;
    const char *id = reply->ok ? value_text(reply->body, "event_id") : NULL;
    const Rooms *rooms = &delivery->sender->account->rooms;

    if (id != NULL) {
        delivery->sender->told_of_bar = FALSE;
        if (delivery->buttons != NULL)
            buttons_add(delivery->sender->buttons, delivery->room, id, delivery->token,
                        (const char *const *)delivery->buttons);
        settle(delivery, CHAT_DELIVERED, id);
    } else if (reply->status == 429) {
        ration(delivery->sender, reply->wait_ms != 0 ? reply->wait_ms : DEFAULT_RATION_WAIT_MS);
        settle(delivery, CHAT_LOST, NULL);
    } else if (reply->status == 403 && is_muted_room(rooms, rooms_find(rooms, delivery->room))) {
        settle(delivery, CHAT_LOST, NULL);
    } else if (reply->status == 400 && delivery->replaces != NULL) {
        /* Its original is gone, or was left behind by an upgrade. */
        g_clear_pointer(&delivery->replaces, g_free);
        start(delivery);
    } else if (reply->status == 400 && delivery->thread != NULL) {
        /* Or its root is. */
        g_clear_pointer(&delivery->thread, g_free);
        start(delivery);
    } else {
        fail(delivery, reply);
    }
}

/* Takes over the content. */
static void put(Delivery *delivery, const char *type, Json *content)
{
    if (delivery->replaces != NULL)
        json_object_object_add(content, "m.relates_to", compose_replacement(delivery->replaces));
    else if (delivery->thread != NULL)
        json_object_object_add(content, "m.relates_to", compose_thread(delivery->thread));
    else
        json_object_object_del(content, "m.relates_to");
    api_call(&delivery->sender->account->api, "PUT",
             api_path("/rooms/%s/send/%s/%s", delivery->room, type, delivery->token), content,
             on_sent, delivery);
}

static void on_sealed(void *data, Json *content)
{
    Delivery *delivery = data;

    delivery->sealing = FALSE;
    if (content != NULL)
        put(delivery, "m.room.encrypted", content);
    else
        fail(delivery, NULL);
}

static Json *content_to_send(const Delivery *delivery)
{
    Json *content = delivery->image != NULL ? delivery->image : delivery->content;

    return delivery->replaces != NULL ? compose_edit(content) : json_object_get(content);
}

static void seal(Delivery *delivery)
{
    MatrixAccount *account = delivery->sender->account;
    g_autoptr(Json) content = content_to_send(delivery);

    delivery->sealing = TRUE;
    e2ee_encrypt(account->e2ee, &account->rooms, delivery->room, content, on_sealed, delivery);
}

static void on_uploaded(void *data, const char *key, Json *value)
{
    Delivery *delivery = data;

    delivery->upload = NULL;
    g_clear_pointer(&delivery->png, g_bytes_unref);
    if (value != NULL)
        json_object_object_add(delivery->image, key, value);
    start(delivery);
}

/* Returns whether the message must wait for its picture. Otherwise it has an image only if that is
 * fit to send: the room may have turned to encryption since the upload. */
static gboolean await_picture(Delivery *delivery, gboolean encrypted)
{
    if (delivery->png != NULL)
        delivery->upload = media_upload(delivery->sender->account, delivery->png, encrypted,
                                        on_uploaded, delivery);
    if (delivery->upload != NULL)
        return TRUE;
    if (!json_object_object_get_ex(delivery->image, encrypted ? "file" : "url", NULL))
        g_clear_pointer(&delivery->image, json_object_put);
    return FALSE;
}

static void start(Delivery *delivery)
{
    MatrixAccount *account = delivery->sender->account;
    const MatrixRoom *room = rooms_find(&account->rooms, delivery->room);
    gboolean encrypted = room != NULL && room->encrypted && !delivery->in_clear;

    delivery->started = TRUE;
    if (room == NULL)
        settle(delivery, delivery->room != NULL ? CHAT_LOST : CHAT_REJECTED, NULL);
    else if (encrypted ? account->e2ee == NULL : delivery->secret)
        settle(delivery, CHAT_REJECTED, NULL);
    else if (await_picture(delivery, encrypted))
        return;
    else if (encrypted)
        seal(delivery);
    else
        put(delivery, "m.room.message", content_to_send(delivery));
}

static void attach_picture(Delivery *delivery, const ChatMessage *message)
{
    Json *kept = g_hash_table_lookup(delivery->sender->images, delivery->place);

    delivery->image = json_object_get(value_object(kept, delivery->token));
    g_hash_table_remove(delivery->sender->images, delivery->place);
    if (delivery->image == NULL && message->picture != NULL) {
        delivery->image = compose_image(message);
        delivery->png = g_bytes_ref(message->picture->png);
    }
}

void sender_send(Sender *sender, const ChatMessage *message)
{
    const MatrixRoom *room = rooms_at(&sender->account->rooms, message->place);
    Delivery *delivery = g_new(Delivery, 1);

    *delivery = (Delivery){
        .sender = sender,
        .token = g_strdup(message->token),
        .place = g_strdup(message->place),
        .room = g_strdup(room != NULL ? room->id : NULL),
        .thread = g_strdup(message->thread),
        .replaces = g_strdup(message->replaces),
        .content = compose_content(message),
        .buttons = g_strdupv((GStrv)message->buttons),
        .secret = message->secret,
        .in_clear = message->in_clear,
    };
    attach_picture(delivery, message);
    g_queue_push_tail(&sender->deliveries, delivery);
}

static void for_each_prepared(Sender *sender, void (*act)(Delivery *delivery))
{
    guint waiting = sender->deliveries.length - count_posts(sender);

    for (GList *link = sender->deliveries.head; link != NULL;) {
        Delivery *delivery = link->data;
        link = link->next;
        if (!delivery->started)
            act(delivery);
    }
    /* Their slots are free for other rooms. */
    if (sender->deliveries.length - count_posts(sender) > waiting)
        chat_wake(&sender->account->api.context);
}

static gboolean is_explained_by_mute(gpointer place, gpointer trouble G_GNUC_UNUSED, gpointer rooms)
{
    return is_muted_room(rooms, rooms_at(rooms, place));
}

void sender_review(Sender *sender)
{
    g_hash_table_foreach_remove(sender->troubles, is_explained_by_mute, &sender->account->rooms);
}

void sender_release(Sender *sender)
{
    for_each_prepared(sender, start);
    if (count_posts(sender) > 0)
        buttons_pause(sender->buttons);
    else
        buttons_resume(sender->buttons);
}

void sender_drop_prepared(Sender *sender)
{
    for_each_prepared(sender, drop);
}

/* An earlier delivery of the same message is left to finish, because cancelling it would close its
 * connection. */
void sender_echoed(Sender *sender, const char *place, const char *token, const char *id,
                   int64_t time)
{
    report(sender,
           &(ChatReceipt){
               .token = token, .fate = CHAT_DELIVERED, .id = id, .time = time, .place = place});
}
