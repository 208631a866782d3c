#include "host/outbox/outbox.h"

#include <inttypes.h>
#include <string.h>

#include "host/outbox/drawing.h"
#include "host/outbox/painter.h"
#include "store/outbox.h"
#include "store/places.h"
#include "store/said.h"

/* A place whose messages have been waiting for this long is behind, and its urgent ones go first.
 */
#define BEHIND_AFTER (5 * SECOND)

enum {
    /* After this many urgent messages in a row, an ordinary one gets a turn. */
    URGENT_RUN_MAX = 2
};

/* Which of a lane's messages to send. */
typedef enum {
    PICK_OLDEST,
    PICK_URGENT, /* A board, or a message that notifies someone. */
    PICK_ORDINARY,
} Pick;

/* What the painter made of a message's drawing. */
typedef struct {
    GBytes *drawing; /* NULL if there is no picture here. */
    GBytes *png;     /* NULL if drawing failed, so that the message goes as text. */
} Picture;

/* The progress of sending to one place. A chat that wants a transcript has one lane for all its
 * places. */
typedef struct {
    int64_t place; /* 0 in the one lane of a transcript. */
    char *address;
    struct Route *route;
    int under_way;     /* How many of its messages await a receipt. */
    int64_t last_sent; /* The messages up to this id are under way or settled. */
    gboolean
        rewinds; /* A message was lost or passed over, so start again when none is under way. */
    gboolean waiting;       /* The lane is in its route's queue. */
    int64_t since;          /* When it joined that queue, on the monotonic clock. */
    Pick pick;              /* How its latest message was chosen. */
    gboolean opens_thread;  /* That message does, so the next must wait for its receipt. */
    gboolean needs_picture; /* The picture of its next message is yet to be drawn. */
    Picture picture;        /* The last one drawn for it, which a lost message needs again. */
} Lane;

/* The lanes of one chat. */
typedef struct Route {
    Chat *chat;
    GHashTable *lanes; /* By place. */
    GQueue waiting;    /* Lanes that may have a message to send, least recently served first. */
    World *world;
    int urgent_run; /* How many urgent messages have got through since any other did. */
    /* The painter has one picture of each chat at a time. So the next is chosen as late as can be,
     * and no board is drawn that was outdated while it waited. */
    gboolean is_drawing;
    Picture latest; /* Kept because a board often goes to several places. */
} Route;

/* A ChatReceipt that has yet to be committed. */
typedef struct {
    int64_t message;
    char *token;
    char *chat_id; /* The network's id for the message. */
    char *picture_id;
    int64_t time; /* 0 if the message was refused. */
    const Chat *chat;
    char *place;
} Receipt;

struct Outbox {
    Store *store;
    World *world;
    Core *core; /* Is woken when a picture has been drawn. */
    Painter *painter;
    GPtrArray *routes;
    char *run; /* Begins each token, since ids repeat after a restart. */
    int64_t last_id;
    GHashTable *under_way; /* Token -> Lane */
    GPtrArray *prepared;   /* The tokens of the messages that this turn has handed to chats. */
    GArray *receipts;
    guint written; /* How many of the receipts this turn's transaction holds. */
};

static void picture_clear(Picture *picture)
{
    g_clear_pointer(&picture->drawing, g_bytes_unref);
    g_clear_pointer(&picture->png, g_bytes_unref);
}

static void picture_set(Picture *picture, const Painting *painting)
{
    picture_clear(picture);
    picture->drawing = g_bytes_ref(painting->drawing);
    picture->png = painting->png != NULL ? g_bytes_ref(painting->png) : NULL;
}

static gboolean picture_is_of(const Picture *picture, GBytes *drawing)
{
    return picture->drawing != NULL && g_bytes_equal(picture->drawing, drawing);
}

static void lane_free(gpointer data)
{
    Lane *lane = data;

    picture_clear(&lane->picture);
    g_free(lane->address);
    g_free(lane);
}

static void route_free(gpointer data)
{
    Route *route = data;

    g_queue_clear(&route->waiting);
    g_hash_table_unref(route->lanes);
    picture_clear(&route->latest);
    g_free(route);
}

static void receipt_clear(gpointer data)
{
    Receipt *receipt = data;

    g_free(receipt->token);
    g_free(receipt->chat_id);
    g_free(receipt->picture_id);
    g_free(receipt->place);
}

/* The lane may be gone by now, or have another message to send. */
static void on_painted(void *data, const Painting *painting)
{
    Outbox *outbox = data;
    Route *route = outbox->routes->pdata[painting->route];
    Lane *lane = g_hash_table_lookup(route->lanes, &painting->place);

    route->is_drawing = FALSE;
    picture_set(&route->latest, painting);
    if (lane != NULL) {
        picture_set(&lane->picture, painting);
        lane->needs_picture = FALSE;
    }
    outbox->core->wake(outbox->core);
}

Outbox *outbox_new(Store *store, World *world, Core *core)
{
    Outbox *outbox = g_new0(Outbox, 1);

    outbox->store = store;
    outbox->world = world;
    outbox->core = core;
    outbox->painter = painter_new(on_painted, outbox);
    outbox->routes = g_ptr_array_new_with_free_func(route_free);
    outbox->run = world_token(world);
    outbox->last_id = store_outbox_last_id(store);
    outbox->under_way = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    outbox->prepared = g_ptr_array_new_with_free_func(g_free);
    outbox->receipts = g_array_new(FALSE, FALSE, sizeof(Receipt));
    g_array_set_clear_func(outbox->receipts, receipt_clear);
    return outbox;
}

void outbox_free(Outbox *outbox)
{
    painter_free(outbox->painter);
    g_ptr_array_unref(outbox->routes);
    g_hash_table_unref(outbox->under_way);
    g_ptr_array_unref(outbox->prepared);
    g_array_unref(outbox->receipts);
    g_free(outbox->run);
    g_free(outbox);
}

static Route *find_route(const Outbox *outbox, const char *account)
{
    for (guint i = 0; i < outbox->routes->len; i++) {
        Route *route = outbox->routes->pdata[i];
        if (strcmp(route->chat->account, account) == 0)
            return route;
    }
    return NULL;
}

static void queue_lane(Lane *lane)
{
    if (lane->waiting)
        return;
    g_queue_push_tail(&lane->route->waiting, lane);
    lane->waiting = TRUE;
    lane->since = lane->route->world->monotonic(lane->route->world);
}

static gboolean is_behind(const Lane *lane)
{
    Chat *chat = lane->route->chat;
    World *world = lane->route->world;

    if (chat->ops->rationed != NULL && chat->ops->rationed(chat))
        return TRUE;
    return lane->place != 0 && world->monotonic(world) - lane->since >= BEHIND_AFTER;
}

static void queue_place(Route *route, const Place *place)
{
    int64_t key = route->chat->traits & CHAT_TRANSCRIPT ? 0 : place->id;
    Lane *lane = g_hash_table_lookup(route->lanes, &key);

    if (lane == NULL) {
        lane = g_new(Lane, 1);
        *lane = (Lane){.place = key, .route = route};
        g_hash_table_insert(route->lanes, &lane->place, lane);
    }
    /* After a rollback, another place may have been given the id. */
    g_free(lane->address);
    lane->address = g_strdup(place->address);
    lane->needs_picture = FALSE;
    queue_lane(lane);
}

static void queue_stored_places(Outbox *outbox, Route *route)
{
    g_autoptr(GArray) ids = store_outbox_places(outbox->store, route->chat->account);

    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(Place) place = store_place_get(outbox->store, g_array_index(ids, int64_t, i));
        if (place != NULL)
            queue_place(route, place);
    }
}

void outbox_attach(Outbox *outbox, Chat *chat)
{
    Route *route = g_new0(Route, 1);

    route->chat = chat;
    route->world = outbox->world;
    route->lanes = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, lane_free);
    g_ptr_array_add(outbox->routes, route);
    queue_stored_places(outbox, route);
}

void outbox_post(Outbox *outbox, const Place *place, Message *message)
{
    Route *route = find_route(outbox, place->account);

    message->id = ++outbox->last_id;
    message->place = place->id;
    message->token = g_strdup_printf("%s-%" PRId64, outbox->run, message->id);
    message->created = outbox->world->now(outbox->world);
    store_outbox_add(outbox->store, message);
    if (route != NULL)
        queue_place(route, place);
}

void outbox_discard(Outbox *outbox, const Place *place)
{
    Route *route = find_route(outbox, place->account);
    Lane *lane = route != NULL ? g_hash_table_lookup(route->lanes, &place->id) : NULL;

    store_outbox_remove_all(outbox->store, place->id);
    if (lane == NULL)
        return;
    g_queue_remove(&route->waiting, lane);
    lane->waiting = FALSE;
    if (lane->under_way == 0)
        g_hash_table_remove(route->lanes, &place->id);
}

/* A message is no longer under way. If it was `lost`, it will be sent again. */
static void land(Outbox *outbox, const char *token, gboolean lost)
{
    Lane *lane = g_hash_table_lookup(outbox->under_way, token);

    if (lane == NULL)
        return;
    g_hash_table_remove(outbox->under_way, token);
    lane->under_way--;
    lane->rewinds |= lost;
    if (!lost)
        lane->route->urgent_run = lane->pick == PICK_URGENT ? lane->route->urgent_run + 1 : 0;
    /* The lane keeps its turn. Otherwise a server that refuses every other message would starve
     * half of the places. */
    if (lost) {
        g_queue_remove(&lane->route->waiting, lane);
        g_queue_push_head(&lane->route->waiting, lane);
        lane->waiting = TRUE;
    }
    if (lane->rewinds && lane->under_way == 0) {
        lane->rewinds = FALSE;
        lane->last_sent = 0;
        queue_lane(lane);
    } else if (lane->under_way == 0 && !lane->waiting) {
        g_hash_table_remove(lane->route->lanes, &lane->place);
    }
}

gboolean outbox_take_receipt(Outbox *outbox, const Chat *chat, const ChatReceipt *receipt)
{
    const char *dash = strrchr(receipt->token, '-');
    gint64 id = 0;

    if (dash == NULL || !g_ascii_string_to_signed(dash + 1, 10, 1, G_MAXINT64, &id, NULL))
        return FALSE;
    land(outbox, receipt->token, receipt->fate == CHAT_LOST);
    if (receipt->fate != CHAT_LOST) {
        Receipt kept = {id,
                        g_strdup(receipt->token),
                        g_strdup(receipt->id),
                        g_strdup(receipt->picture_id),
                        receipt->fate == CHAT_DELIVERED ? receipt->time : 0,
                        chat,
                        g_strdup(receipt->place)};
        g_array_append_val(outbox->receipts, kept);
    }
    return TRUE;
}

gboolean outbox_has_receipts(const Outbox *outbox)
{
    return outbox->receipts->len > 0;
}

/* Notes the id under which a message, or its picture, can be replied to. */
static void note_delivered(Store *store, const Receipt *receipt, const char *chat_id,
                           gboolean is_main)
{
    store_outbox_note_shown(store, receipt->message, receipt->token, chat_id, is_main,
                            receipt->time);
    if (*chat_id != '\0')
        store_said_add(store, receipt->message, receipt->token, chat_id, receipt->time);
}

gboolean outbox_write_receipt(Outbox *outbox, Message *settled)
{
    if (outbox->written == outbox->receipts->len)
        return FALSE;

    Store *store = outbox->store;
    const Receipt *receipt = &g_array_index(outbox->receipts, Receipt, outbox->written++);
    if (receipt->time != 0)
        note_delivered(store, receipt, receipt->chat_id != NULL ? receipt->chat_id : "", TRUE);
    if (receipt->time != 0 && receipt->picture_id != NULL)
        note_delivered(store, receipt, receipt->picture_id, FALSE);
    store_outbox_name_thread(store, receipt->message, receipt->token,
                             receipt->time != 0 ? receipt->chat_id : NULL);
    *settled = store_outbox_remove(store, receipt->message, receipt->token);
    /* A second receipt corrects the time: a slow server may show people a board well before it
     * acknowledges it. */
    if (settled->place == 0 && receipt->place != NULL)
        store_shown_backdate(store, receipt->chat->account, receipt->place, receipt->chat_id,
                             receipt->time);
    return TRUE;
}

static gboolean next_message(Outbox *outbox, Lane *lane, Pick pick, Message *message)
{
    if (pick == PICK_OLDEST)
        return store_outbox_next_for_place(outbox->store, lane->place, lane->last_sent, message);

    gboolean found = pick == PICK_URGENT
                         ? store_outbox_next_urgent(outbox->store, lane->place, message)
                         : store_outbox_next_ordinary(outbox->store, lane->place, message);

    /* No message may overtake the one that opens its thread. */
    Message opener = {0};
    if (message->thread != NULL &&
        store_outbox_find_thread_opener(outbox->store, message, &opener)) {
        message_clear(message);
        *message = opener;
    }
    return found;
}

/* The picture of a drawing. If there is none yet, the lane is left waiting for the painter. */
static const Picture *find_picture(Outbox *outbox, Lane *lane, GBytes *drawing)
{
    Route *route = lane->route;
    guint index = 0;

    if (picture_is_of(&lane->picture, drawing))
        return &lane->picture;
    if (picture_is_of(&route->latest, drawing))
        return &route->latest;
    lane->needs_picture = TRUE;
    if (!route->is_drawing && g_ptr_array_find(outbox->routes, route, &index)) {
        route->is_drawing = TRUE;
        painter_start(outbox->painter, index, lane->place, drawing);
    }
    return NULL;
}

/* Hands the lane's next message to its chat, and returns whether it did. If not, there is no
 * message, or the lane `needs_picture`. */
static gboolean send_next(Outbox *outbox, Lane *lane, Pick pick)
{
    Chat *chat = lane->route->chat;
    g_auto(Message) message = {0};
    g_autoptr(Place) place =
        lane->place == 0
            ? store_outbox_next_for_account(outbox->store, chat->account, lane->last_sent, &message)
            : NULL;
    const Picture *picture = NULL;

    lane->needs_picture = FALSE;
    if (lane->place == 0 ? place == NULL : !next_message(outbox, lane, pick, &message))
        return FALSE;
    if (drawing_has_picture(message.drawing) &&
        (picture = find_picture(outbox, lane, message.drawing)) == NULL)
        return FALSE;
    /* Older messages may be passed over, so the lane must start again afterwards. */
    lane->rewinds = pick != PICK_OLDEST;
    lane->under_way++;
    lane->pick = pick;
    lane->opens_thread = message.opens_thread;
    lane->last_sent = message.id;
    g_hash_table_insert(outbox->under_way, g_strdup(message.token), lane);
    g_ptr_array_add(outbox->prepared, g_strdup(message.token));
    drawing_send(chat, place != NULL ? place->address : lane->address, &message,
                 picture != NULL ? picture->png : NULL);
    return TRUE;
}

/* A lane that is behind has one message under way at a time, so that the next can be chosen freely.
 */
static gboolean may_send(const Lane *lane, Pick pick)
{
    Chat *chat = lane->route->chat;

    if (lane->opens_thread && lane->under_way > 0)
        return FALSE;
    if (lane->needs_picture && lane->route->is_drawing)
        return FALSE;
    if (lane->rewinds || (is_behind(lane) ? lane->under_way > 0 : pick != PICK_OLDEST))
        return FALSE;
    return chat->ops->ready(chat, lane->address);
}

static gboolean has_urgent(Outbox *outbox, const Lane *lane)
{
    g_auto(Message) message = {0};

    return store_outbox_next_urgent(outbox->store, lane->place, &message);
}

/* Lets the lanes take turns until the chat is ready for no more. A lane that has sent a message
 * goes to the back of the queue, where this same loop meets it again. */
static void serve(Outbox *outbox, Route *route, Pick pick)
{
    for (GList *link = route->waiting.head, *next; link != NULL; link = next) {
        Lane *lane = link->data;

        next = link->next;
        if (!may_send(lane, pick))
            continue;
        if (send_next(outbox, lane, pick)) {
            /* An ordinary message must not cost an urgent one its place in the queue. */
            if (pick == PICK_ORDINARY && has_urgent(outbox, lane))
                continue;
            g_queue_unlink(&route->waiting, link);
            g_queue_push_tail_link(&route->waiting, link);
            next = next != NULL ? next : link;
        } else if (pick == PICK_OLDEST && !lane->needs_picture) {
            g_queue_delete_link(&route->waiting, link);
            lane->waiting = FALSE;
            if (lane->under_way == 0)
                g_hash_table_remove(route->lanes, &lane->place);
        }
    }
}

void outbox_prepare(Outbox *outbox)
{
    for (guint i = 0; i < outbox->routes->len; i++) {
        Route *route = outbox->routes->pdata[i];
        if (route->urgent_run >= URGENT_RUN_MAX)
            serve(outbox, route, PICK_ORDINARY);
        serve(outbox, route, PICK_URGENT);
        serve(outbox, route, PICK_OLDEST);
    }
}

void outbox_committed(Outbox *outbox)
{
    g_array_remove_range(outbox->receipts, 0, outbox->written);
    outbox->written = 0;
    g_ptr_array_set_size(outbox->prepared, 0);
}

void outbox_rolled_back(Outbox *outbox)
{
    outbox->written = 0;
    for (guint i = 0; i < outbox->prepared->len; i++)
        land(outbox, outbox->prepared->pdata[i], TRUE);
    g_ptr_array_set_size(outbox->prepared, 0);
    for (guint i = 0; i < outbox->routes->len; i++)
        queue_stored_places(outbox, outbox->routes->pdata[i]);
}

gboolean outbox_has_messages(const Outbox *outbox)
{
    for (guint i = 0; i < outbox->routes->len; i++) {
        if (((const Route *)outbox->routes->pdata[i])->waiting.length > 0)
            return TRUE;
    }
    return FALSE;
}

gboolean outbox_is_drawing(const Outbox *outbox)
{
    for (guint i = 0; i < outbox->routes->len; i++) {
        if (((const Route *)outbox->routes->pdata[i])->is_drawing)
            return TRUE;
    }
    return FALSE;
}

gboolean outbox_is_idle(const Outbox *outbox)
{
    return g_hash_table_size(outbox->under_way) == 0 && !outbox_is_drawing(outbox);
}
