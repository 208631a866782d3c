#include "host/courier.h"

#include <string.h>

#include "host/apology.h"
#include "host/envelope.h"
#include "host/sentences.h"

/* The letters for one place; or, for a chat that wants a transcript, for all its places. */
typedef struct {
    int64_t place; /* 0 for a transcript. */
    char *address;
    struct Route *route;
    int under_way;
    int64_t last_sent; /* The letters up to this are under way or settled. */
    gboolean rewinds;  /* One was lost or passed over: start again once the rest have landed. */
    gboolean waiting;  /* In its route's queue. */
} Lane;

typedef struct Route {
    Chat *chat;
    GHashTable *lanes; /* By place. */
    GQueue waiting;    /* Lanes that may have a letter to send, least recently served first. */
} Route;

typedef struct {
    int64_t letter;
    char *token;
    char *message;
    char *picture;
    int64_t time; /* 0 if it was not delivered. */
    const Chat *chat;
    char *place;
} Receipt;

struct Courier {
    Store *store;
    World *world;
    CourierCall *called;
    void *data;
    Easel easel;
    Apologies *apologies;
    GPtrArray *routes;
    char *run; /* Begins each token, since ids repeat after a restart. */
    int64_t last_id;
    GHashTable *under_way; /* Token -> Lane */
    GPtrArray *prepared;   /* The tokens sent in this turn. */
    GArray *receipts;      /* Kept until they are committed. */
    guint written;         /* How many of them this turn's transaction has. */
};

static void lane_free(gpointer data)
{
    Lane *lane = data;

    g_free(lane->address);
    g_free(lane);
}

static void route_free(gpointer data)
{
    Route *route = data;

    route->chat->ops->free(route->chat);
    g_queue_clear(&route->waiting);
    g_hash_table_unref(route->lanes);
    g_free(route);
}

static void receipt_clear(gpointer data)
{
    Receipt *receipt = data;

    g_free(receipt->token);
    g_free(receipt->message);
    g_free(receipt->picture);
    g_free(receipt->place);
}

Courier *courier_new(Store *store, World *world, CourierCall *called, void *data)
{
    Courier *courier = g_new0(Courier, 1);

    courier->store = store;
    courier->world = world;
    courier->called = called;
    courier->data = data;
    courier->apologies = apologies_new(world);
    courier->routes = g_ptr_array_new_with_free_func(route_free);
    courier->run = world_token(world);
    courier->last_id = store_outbox_last_id(store);
    courier->under_way = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    courier->prepared = g_ptr_array_new_with_free_func(g_free);
    courier->receipts = g_array_new(FALSE, FALSE, sizeof(Receipt));
    g_array_set_clear_func(courier->receipts, receipt_clear);
    return courier;
}

void courier_free(Courier *courier)
{
    g_ptr_array_unref(courier->routes);
    g_hash_table_unref(courier->under_way);
    g_ptr_array_unref(courier->prepared);
    g_array_unref(courier->receipts);
    apologies_free(courier->apologies);
    easel_clear(&courier->easel);
    g_free(courier->run);
    g_free(courier);
}

static Route *find_route(const Courier *courier, const char *account)
{
    for (guint i = 0; i < courier->routes->len; i++) {
        Route *route = courier->routes->pdata[i];
        if (strcmp(route->chat->account, account) == 0)
            return route;
    }
    return NULL;
}

Chat *courier_chat(const Courier *courier, const char *account)
{
    const Route *route = find_route(courier, account);

    return route != NULL ? route->chat : NULL;
}

Chat *courier_nth_chat(const Courier *courier, guint index)
{
    return index < courier->routes->len ? ((Route *)courier->routes->pdata[index])->chat : NULL;
}

static void queue_lane(Lane *lane)
{
    if (!lane->waiting)
        g_queue_push_tail(&lane->route->waiting, lane);
    lane->waiting = TRUE;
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
    queue_lane(lane);
}

static void queue_stored_places(Courier *courier, Route *route)
{
    g_autoptr(GArray) ids = store_outbox_places(courier->store, route->chat->account);

    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(Place) place = store_place_get(courier->store, g_array_index(ids, int64_t, i));
        if (place != NULL)
            queue_place(route, place);
    }
}

void courier_attach(Courier *courier, Chat *chat)
{
    Route *route = g_new0(Route, 1);

    route->chat = chat;
    route->lanes = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, lane_free);
    g_ptr_array_add(courier->routes, route);
    queue_stored_places(courier, route);
}

void courier_post(Courier *courier, const Place *place, Letter *letter)
{
    Route *route = find_route(courier, place->account);

    letter->id = ++courier->last_id;
    letter->place = place->id;
    letter->token = g_strdup_printf("%s-%" PRId64, courier->run, letter->id);
    letter->created = courier->world->now(courier->world);
    store_outbox_add(courier->store, letter);
    if (route != NULL)
        queue_place(route, place);
}

void courier_discard(Courier *courier, const Place *place)
{
    Route *route = find_route(courier, place->account);
    Lane *lane = route != NULL ? g_hash_table_lookup(route->lanes, &place->id) : NULL;

    store_outbox_remove_all(courier->store, place->id);
    if (lane == NULL)
        return;
    g_queue_remove(&route->waiting, lane);
    lane->waiting = FALSE;
    if (lane->under_way == 0)
        g_hash_table_remove(route->lanes, &place->id);
}

void courier_expect_answer(Courier *courier, Chat *chat, const Place *place, const char *id)
{
    apologies_note_command(courier->apologies, chat, place, id);
}

void courier_make_amends(Courier *courier)
{
    for (Place *next; (next = apologies_next_owed(courier->apologies, courier->store)) != NULL;) {
        g_autoptr(Place) place = next;
        g_auto(Letter) letter = {.text = g_strdup(SAY_WAS_NOT_SAVED)};
        if (place->id == 0)
            store_place_save(courier->store, place);
        courier_post(courier, place, &letter);
    }
}

static void land(Courier *courier, const char *token, gboolean lost)
{
    Lane *lane = g_hash_table_lookup(courier->under_way, token);

    if (lane == NULL)
        return;
    g_hash_table_remove(courier->under_way, token);
    lane->under_way--;
    lane->rewinds |= lost;
    /* It keeps its turn, or a server that refuses every other message would starve half the places.
     */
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

gboolean courier_take_receipt(Courier *courier, const Chat *chat, const ChatReceipt *receipt)
{
    const char *dash = strrchr(receipt->token, '-');
    gint64 id = 0;

    if (dash == NULL || !g_ascii_string_to_signed(dash + 1, 10, 1, G_MAXINT64, &id, NULL)) {
        apologies_take_receipt(courier->apologies, receipt);
        return FALSE;
    }
    land(courier, receipt->token, receipt->fate == CHAT_LOST);
    if (receipt->fate != CHAT_LOST) {
        Receipt kept = {id,
                        g_strdup(receipt->token),
                        g_strdup(receipt->id),
                        g_strdup(receipt->picture_id),
                        receipt->fate == CHAT_DELIVERED ? receipt->time : 0,
                        chat,
                        g_strdup(receipt->place)};
        g_array_append_val(courier->receipts, kept);
    }
    return TRUE;
}

void courier_write_receipts(Courier *courier)
{
    for (; courier->written < courier->receipts->len; courier->written++) {
        const Receipt *receipt = &g_array_index(courier->receipts, Receipt, courier->written);
        if (receipt->time != 0)
            store_outbox_note_shown(courier->store, receipt->letter, receipt->token,
                                    receipt->message != NULL ? receipt->message : "", TRUE,
                                    receipt->time);
        if (receipt->time != 0 && receipt->picture != NULL)
            store_outbox_note_shown(courier->store, receipt->letter, receipt->token,
                                    receipt->picture, FALSE, receipt->time);

        /* Refused or delivered: to block the bot must not stop one's clock. */
        Letter gone = store_outbox_remove(courier->store, receipt->letter, receipt->token);
        if (gone.starts_clock)
            courier->called(courier->data, &gone);
        /* A slow server may show people a board well before it acknowledges it. */
        if (gone.place == 0 && receipt->place != NULL)
            store_shown_backdate(courier->store, receipt->chat->account, receipt->place,
                                 receipt->message, receipt->time);
    }
}

static gboolean next_letter(Courier *courier, Lane *lane, gboolean urgent, Letter *letter)
{
    if (!urgent)
        return store_outbox_next_for_place(courier->store, lane->place, lane->last_sent, letter);
    /* Older letters may be passed over, so the lane must start again afterwards. */
    lane->rewinds = store_outbox_next_urgent(courier->store, lane->place, letter);
    return lane->rewinds;
}

static gboolean send_next(Courier *courier, Lane *lane, gboolean urgent)
{
    Chat *chat = lane->route->chat;
    g_auto(Letter) letter = {0};
    g_autoptr(Place) place =
        lane->place == 0
            ? store_outbox_next_for_account(courier->store, chat->account, lane->last_sent, &letter)
            : NULL;

    if (lane->place == 0 ? place == NULL : !next_letter(courier, lane, urgent, &letter))
        return FALSE;
    lane->under_way++;
    lane->last_sent = letter.id;
    g_hash_table_insert(courier->under_way, g_strdup(letter.token), lane);
    g_ptr_array_add(courier->prepared, g_strdup(letter.token));
    envelope_send(&courier->easel, chat, place != NULL ? place->address : lane->address, &letter);
    return TRUE;
}

/* A lane that is served goes to the back, where this one pass meets it again. */
static void serve(Courier *courier, Route *route, gboolean urgent)
{
    for (GList *link = route->waiting.head, *next; link != NULL; link = next) {
        Lane *lane = link->data;

        next = link->next;
        if (lane->rewinds || (urgent && lane->under_way > 0) ||
            !route->chat->ops->ready(route->chat, lane->address))
            continue;
        if (send_next(courier, lane, urgent)) {
            g_queue_unlink(&route->waiting, link);
            g_queue_push_tail_link(&route->waiting, link);
            next = next != NULL ? next : link;
        } else if (!urgent) {
            g_queue_delete_link(&route->waiting, link);
            lane->waiting = FALSE;
            if (lane->under_way == 0)
                g_hash_table_remove(route->lanes, &lane->place);
        }
    }
}

static gboolean commit_receipts(Courier *courier, GError **error)
{
    gboolean committed = store_commit(courier->store, error);

    if (committed)
        g_array_set_size(courier->receipts, 0);
    courier->written = 0;
    return committed;
}

/* To lose a receipt in a power cut costs one repeated message, which is not worth an fsync. */
static gboolean commit_receipts_alone(Courier *courier, GError **error)
{
    store_begin_light(courier->store);
    courier_write_receipts(courier);
    return commit_receipts(courier, error);
}

static gboolean prepare_and_commit(Courier *courier, GError **error)
{
    courier_write_receipts(courier);
    for (guint i = 0; i < courier->routes->len; i++) {
        Route *route = courier->routes->pdata[i];
        if (route->chat->ops->rationed != NULL && route->chat->ops->rationed(route->chat))
            serve(courier, route, TRUE);
        serve(courier, route, FALSE);
    }
    for (guint i = 0; i < courier->routes->len && store_is_dirty(courier->store); i++) {
        Chat *chat = ((Route *)courier->routes->pdata[i])->chat;
        if (chat->ops->save != NULL)
            chat->ops->save(chat);
    }
    return commit_receipts(courier, error);
}

static void end_turn(const Courier *courier, gboolean committed)
{
    for (guint i = 0; i < courier->routes->len; i++) {
        Chat *chat = ((Route *)courier->routes->pdata[i])->chat;
        if (committed)
            chat->ops->commit(chat);
        else
            apologies_roll_back(courier->apologies, chat);
    }
    apologies_end_turn(courier->apologies, committed);
}

gboolean courier_commit(Courier *courier, GError **error)
{
    /* No chat has a part in this failure. One that was told of it would start again from what is
     * stored, at every attempt, and never get to hear who needs an apology. */
    if (courier->receipts->len > 0 && !store_is_dirty(courier->store) &&
        !commit_receipts_alone(courier, error)) {
        end_turn(courier, TRUE);
        return FALSE;
    }

    gboolean committed = prepare_and_commit(courier, error);
    for (guint i = 0; i < courier->prepared->len && !committed; i++)
        land(courier, courier->prepared->pdata[i], TRUE);
    g_ptr_array_set_size(courier->prepared, 0);
    if (!committed) {
        for (guint i = 0; i < courier->routes->len; i++)
            queue_stored_places(courier, courier->routes->pdata[i]);
    }
    end_turn(courier, committed);
    return committed;
}

gboolean courier_has_letters(const Courier *courier)
{
    for (guint i = 0; i < courier->routes->len; i++) {
        if (((const Route *)courier->routes->pdata[i])->waiting.length > 0)
            return TRUE;
    }
    return FALSE;
}

gboolean courier_is_idle(const Courier *courier)
{
    return g_hash_table_size(courier->under_way) == 0;
}
