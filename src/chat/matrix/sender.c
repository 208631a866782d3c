#include "chat/matrix/sender.h"

#include <string.h>

#include "base/log.h"
#include "chat/matrix/compose.h"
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
    char *room;
    char *thread;
    char *replaces;
    Json *content;
    Json *image;         /* What is sent instead if the picture can be; or NULL. */
    GBytes *png;         /* NULL once the image has its address. */
    MediaUpload *upload; /* While it is under way. */
    gboolean in_clear;
    gboolean started;
    gboolean sealing; /* It waits for keys, maybe from a server that is dead. */
} Flight;

struct Sender {
    MatrixAccount *account;
    GQueue flights;
    GHashTable *troubles; /* By place. */
    GHashTable *images;   /* By place: a lost message's token and image, to spare an upload. */
    guint pause;          /* The timer of a wait that the server asked for. */
    int64_t rationed_until;
};

static void trouble_free(gpointer data)
{
    Trouble *trouble = data;

    g_clear_handle_id(&trouble->timer, g_source_remove);
    g_free(trouble);
}

static void drop(Flight *flight)
{
    g_queue_remove(&flight->sender->flights, flight);
    g_clear_pointer(&flight->upload, media_cancel);
    json_object_put(flight->content);
    json_object_put(flight->image);
    g_bytes_unref(flight->png);
    g_free(flight->replaces);
    g_free(flight->token);
    g_free(flight->place);
    g_free(flight->room);
    g_free(flight->thread);
    g_free(flight);
}

static void report(const Sender *sender, const ChatReceipt *receipt)
{
    ChatSink *sink = sender->account->api.context.sink;

    sink->receipt(sink, &sender->account->chat, receipt);
}

static void settle(Flight *flight, ChatFate fate, const char *id)
{
    Sender *sender = flight->sender;

    if (fate != CHAT_LOST)
        g_hash_table_remove(sender->troubles, flight->place);
    else if (flight->image != NULL && flight->png == NULL)
        g_hash_table_insert(sender->images, g_strdup(flight->place),
                            OBJECT(flight->token, json_object_get(flight->image)));
    report(sender, &(ChatReceipt){.token = flight->token,
                                  .fate = fate,
                                  .id = id,
                                  .time = chat_now(&sender->account->api.context)});
    drop(flight);
}

static void release_json(gpointer value)
{
    json_object_put(value);
}

Sender *sender_new(MatrixAccount *account)
{
    Sender *sender = g_new0(Sender, 1);

    sender->account = account;
    sender->troubles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, trouble_free);
    sender->images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_json);
    return sender;
}

void sender_free(Sender *sender)
{
    while (sender->flights.head != NULL)
        settle(sender->flights.head->data, CHAT_LOST, NULL);
    g_clear_handle_id(&sender->pause, g_source_remove);
    g_hash_table_unref(sender->troubles);
    g_hash_table_unref(sender->images);
    g_free(sender);
}

gboolean sender_rationed(const Sender *sender)
{
    return chat_now(&sender->account->api.context) < sender->rationed_until;
}

static guint count_sealing(const Sender *sender)
{
    guint count = 0;

    for (GList *link = sender->flights.head; link != NULL; link = link->next)
        count += ((Flight *)link->data)->sealing ? 1 : 0;
    return count;
}

/* Those that take up a slot. Under rationing an upload does, or all rooms would post at once. */
static guint count_posts(const Sender *sender)
{
    guint count = 0;

    for (GList *link = sender->flights.head; link != NULL; link = link->next) {
        const Flight *flight = link->data;
        count += !flight->sealing && (flight->upload == NULL || sender_rationed(sender)) ? 1 : 0;
    }
    return count;
}

gboolean sender_ready(const Sender *sender, const char *place)
{
    if (sender->pause != 0 || count_posts(sender) >= (sender_rationed(sender) ? 1 : POSTS_MAX))
        return FALSE;
    for (GList *link = sender->flights.head; link != NULL; link = link->next) {
        if (strcmp(((Flight *)link->data)->place, place) == 0)
            return FALSE;
    }

    const MatrixRoom *room = rooms_at(&sender->account->rooms, place);
    const Trouble *trouble = g_hash_table_lookup(sender->troubles, place);
    return room != NULL && room->joined && !rooms_is_replaced(room) &&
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

/* A refusal may pass too: the tombstone that explains it can be a sync behind. */
static void fail(Flight *flight, const Reply *reply)
{
    Sender *sender = flight->sender;
    Trouble *trouble = g_hash_table_lookup(sender->troubles, flight->place);

    if (trouble == NULL) {
        trouble = g_new0(Trouble, 1);
        trouble->sender = sender;
        g_hash_table_insert(sender->troubles, g_strdup(flight->place), trouble);
    }
    if (reply != NULL && api_gives_up(&trouble->strikes, REFUSALS_MAX, reply)) {
        log_warning(
            "[%s] %s: a message was refused (%s); does the bot have the right to post there?",
            sender->account->api.options.title, flight->room, reply->fault);
        settle(flight, CHAT_REJECTED, NULL);
        return;
    }
    trouble->timer = g_timeout_add(api_retry_wait(&trouble->backoff, API_OUTAGE_WAIT_MS, reply),
                                   on_rested, trouble);
    settle(flight, CHAT_LOST, NULL);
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

    if (!account->told_of_limit)
        log_warning("[%s] the server limits how fast the bot may send, so boards are late; lift "
                    "the limit for %s "
                    "with Synapse's override_ratelimit admin API, as docs/matrix.md shows",
                    account->api.options.title, account->api.options.user);
    account->told_of_limit = TRUE;
    sender->rationed_until = chat_now(&account->api.context) + wait_ms + RATIONING;
    g_clear_handle_id(&sender->pause, g_source_remove);
    sender->pause = g_timeout_add(wait_ms, on_pause_over, sender);
}

static void start(Flight *flight);

static void on_sent(void *data, const Reply *reply)
{
    Flight *flight = data;
    const char *id = reply->ok ? value_text(reply->body, "event_id") : NULL;

    if (id != NULL) {
        settle(flight, CHAT_DELIVERED, id);
    } else if (reply->status == 429) {
        ration(flight->sender, reply->wait_ms != 0 ? reply->wait_ms : DEFAULT_RATION_WAIT_MS);
        settle(flight, CHAT_LOST, NULL);
    } else if (reply->status == 400 && flight->replaces != NULL) {
        /* Its original is gone, or was left behind by an upgrade. */
        g_clear_pointer(&flight->replaces, g_free);
        start(flight);
    } else if (reply->status == 400 && flight->thread != NULL) {
        /* Or its root is. */
        g_clear_pointer(&flight->thread, g_free);
        start(flight);
    } else {
        fail(flight, reply);
    }
}

/* Takes over the content. */
static void put(Flight *flight, const char *type, Json *content)
{
    if (flight->replaces != NULL)
        json_object_object_add(content, "m.relates_to", compose_replacement(flight->replaces));
    else if (flight->thread != NULL)
        json_object_object_add(content, "m.relates_to", compose_thread(flight->thread));
    else
        json_object_object_del(content, "m.relates_to");
    api_call(&flight->sender->account->api, "PUT",
             api_path("/rooms/%s/send/%s/%s", flight->room, type, flight->token), content, on_sent,
             flight);
}

static void on_sealed(void *data, Json *content)
{
    Flight *flight = data;

    flight->sealing = FALSE;
    if (content != NULL)
        put(flight, "m.room.encrypted", content);
    else
        fail(flight, NULL);
}

static Json *content_to_send(const Flight *flight)
{
    Json *content = flight->image != NULL ? flight->image : flight->content;

    return flight->replaces != NULL ? compose_edit(content) : json_object_get(content);
}

static void seal(Flight *flight)
{
    MatrixAccount *account = flight->sender->account;
    g_autoptr(Json) content = content_to_send(flight);

    flight->sealing = TRUE;
    e2ee_encrypt(account->e2ee, &account->rooms, flight->room, content, on_sealed, flight);
}

static void on_uploaded(void *data, const char *key, Json *value)
{
    Flight *flight = data;

    flight->upload = NULL;
    g_clear_pointer(&flight->png, g_bytes_unref);
    if (value != NULL)
        json_object_object_add(flight->image, key, value);
    start(flight);
}

/* Returns whether the message must wait for its picture. Otherwise it has an image only if that is
 * fit to send: the room may have turned to encryption since the upload. */
static gboolean await_picture(Flight *flight, gboolean encrypted)
{
    if (flight->png != NULL)
        flight->upload =
            media_upload(flight->sender->account, flight->png, encrypted, on_uploaded, flight);
    if (flight->upload != NULL)
        return TRUE;
    if (!json_object_object_get_ex(flight->image, encrypted ? "file" : "url", NULL))
        g_clear_pointer(&flight->image, json_object_put);
    return FALSE;
}

static void start(Flight *flight)
{
    MatrixAccount *account = flight->sender->account;
    const MatrixRoom *room = rooms_find(&account->rooms, flight->room);
    gboolean encrypted = room != NULL && room->encrypted && !flight->in_clear;

    flight->started = TRUE;
    if (room == NULL)
        settle(flight, CHAT_LOST, NULL);
    else if (encrypted && account->e2ee == NULL)
        settle(flight, CHAT_REJECTED, NULL);
    else if (await_picture(flight, encrypted))
        return;
    else if (encrypted)
        seal(flight);
    else
        put(flight, "m.room.message", content_to_send(flight));
}

static void attach_picture(Flight *flight, const ChatMessage *message)
{
    Json *kept = g_hash_table_lookup(flight->sender->images, flight->place);

    flight->image = json_object_get(value_object(kept, flight->token));
    g_hash_table_remove(flight->sender->images, flight->place);
    if (flight->image == NULL && message->picture != NULL) {
        flight->image = compose_image(message);
        flight->png = g_bytes_ref(message->picture->png);
    }
}

void sender_send(Sender *sender, const ChatMessage *message)
{
    Flight *flight = g_new(Flight, 1);

    *flight = (Flight){
        .sender = sender,
        .token = g_strdup(message->token),
        .place = g_strdup(message->place),
        .room = g_strdup(rooms_at(&sender->account->rooms, message->place)->id),
        .thread = g_strdup(message->thread),
        .replaces = g_strdup(message->replaces),
        .content = compose_content(message),
        .in_clear = message->in_clear,
    };
    attach_picture(flight, message);
    g_queue_push_tail(&sender->flights, flight);
}

static void for_each_prepared(Sender *sender, void (*act)(Flight *flight))
{
    guint waiting = sender->flights.length - count_posts(sender);

    for (GList *link = sender->flights.head; link != NULL;) {
        Flight *flight = link->data;
        link = link->next;
        if (!flight->started)
            act(flight);
    }
    /* Their slots are free for other rooms. */
    if (sender->flights.length - count_posts(sender) > waiting)
        chat_wake(&sender->account->api.context);
}

void sender_release(Sender *sender)
{
    for_each_prepared(sender, start);
}

void sender_drop_prepared(Sender *sender)
{
    for_each_prepared(sender, drop);
}

/* A flight of the same message goes on to its own end: to cancel it would close its connection. */
void sender_echoed(Sender *sender, const char *place, const char *token, const char *id,
                   int64_t time)
{
    report(sender,
           &(ChatReceipt){
               .token = token, .fate = CHAT_DELIVERED, .id = id, .time = time, .place = place});
}
