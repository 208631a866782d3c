#include "chat/matrix/parking.h"

#include <inttypes.h>
#include <string.h>

#include "chat/matrix/inbound.h"

#define KEY_PREFIX "parked:"
#define PATIENCE (15 * SECOND)

enum {
    PARKED_MAX = 500,
    PER_SENDER_MAX = 25,
};

typedef struct {
    char *name;
    Json *record;
    int64_t deadline;      /* By chat_monotonic(); 0 until it has been tried in this run. */
    int64_t clock_setting; /* When it was queued. */
} Parked;

struct Parking {
    MatrixAccount *account;
    GQueue waiting; /* Oldest first. */
    guint timer;
    guint serial;
};

static void parked_free(gpointer data)
{
    Parked *parked = data;

    json_object_put(parked->record);
    g_free(parked->name);
    g_free(parked);
}

/* Takes over the record. */
static void enqueue(Parking *parking, const char *name, Json *record, int64_t deadline)
{
    Parked *parked = g_new(Parked, 1);

    *parked = (Parked){g_strdup(name), record, deadline,
                       chat_clock_setting(&parking->account->api.context)};
    g_queue_push_tail(&parking->waiting, parked);
}

static const MatrixRoom *room_of(const Parking *parking, const Parked *parked)
{
    return rooms_find(&parking->account->rooms, value_text(parked->record, "room"));
}

static int64_t sent_at(const Parking *parking, const Parked *parked)
{
    const ChatContext *context = &parking->account->api.context;
    int64_t now = chat_now(context);
    int64_t sent =
        value_number(parked->record, "sent", 1) + chat_clock_step(context, parked->clock_setting);

    return CLAMP(sent, 1, now);
}

static gboolean on_timer(gpointer data)
{
    Parking *parking = data;

    parking->timer = 0;
    parking_retry(parking);
    return G_SOURCE_REMOVE;
}

static void await_deadline(Parking *parking)
{
    const Parked *oldest = g_queue_peek_head(&parking->waiting);

    if (oldest == NULL || parking->timer != 0)
        return;

    int64_t wait = oldest->deadline - chat_monotonic(&parking->account->api.context);
    parking->timer = g_timeout_add((guint)CLAMP(wait, 0, PATIENCE), on_timer, parking);
}

Parking *parking_new(MatrixAccount *account)
{
    g_auto(GStrv) names = account_state_list(&account->api.state, KEY_PREFIX);
    Parking *parking = g_new0(Parking, 1);

    parking->account = account;
    for (char **name = names; *name != NULL; name++)
        enqueue(parking, *name, api_recall(&account->api, KEY_PREFIX, *name), 0);
    return parking;
}

void parking_free(Parking *parking)
{
    g_clear_handle_id(&parking->timer, g_source_remove);
    g_queue_clear_full(&parking->waiting, parked_free);
    g_free(parking);
}

static gboolean has_room_for(const Parking *parking, const char *sender)
{
    int count = 0;

    for (GList *link = parking->waiting.head; link != NULL; link = link->next)
        count += value_is(value_object(((Parked *)link->data)->record, "event"), "sender", sender);
    return count < PER_SENDER_MAX && parking->waiting.length < PARKED_MAX;
}

void parking_add(Parking *parking, const MatrixRoom *room, Json *event, int64_t time)
{
    Api *api = &parking->account->api;

    if (!has_room_for(parking, value_text(event, "sender"))) {
        inbound_unreadable(parking->account, room, event, E2EE_NO_KEY_YET);
        return;
    }

    /* Names sort in the order of arrival. */
    g_autofree char *name =
        g_strdup_printf("%015" PRId64 ".%010u", chat_now(&api->context), parking->serial++);
    Json *record = OBJECT("room", STRING(room->id), "event", json_object_get(event), "sent",
                          json_object_new_int64(time));
    api_remember(api, KEY_PREFIX, name, record);
    enqueue(parking, name, record, chat_monotonic(&api->context) + PATIENCE);
    await_deadline(parking);
}

/* Returns whether it is done with. */
static gboolean retry(Parking *parking, Parked *parked)
{
    MatrixAccount *account = parking->account;
    const MatrixRoom *room = room_of(parking, parked);
    Json *event = value_object(parked->record, "event");

    if (room == NULL || !room->joined || account->e2ee == NULL)
        return TRUE;
    /* No key could come while the bot was down. */
    if (parked->deadline == 0)
        parked->deadline = chat_monotonic(&account->api.context) + PATIENCE;

    E2eeOpening opening = inbound_open(account, room, event, sent_at(parking, parked), TRUE);
    if (opening == E2EE_NO_KEY_YET && chat_monotonic(&account->api.context) < parked->deadline)
        return FALSE;
    if (opening != E2EE_OPENED)
        inbound_unreadable(account, room, event, opening);
    return TRUE;
}

static void drop(Parking *parking, GList *link)
{
    Parked *parked = link->data;

    api_remember(&parking->account->api, KEY_PREFIX, parked->name, NULL);
    g_queue_delete_link(&parking->waiting, link);
    parked_free(parked);
}

void parking_forget(Parking *parking, const char *sender)
{
    for (GList *link = parking->waiting.head, *next; link != NULL; link = next) {
        next = link->next;
        if (value_is(value_object(((Parked *)link->data)->record, "event"), "sender", sender))
            drop(parking, link);
    }
}

void parking_retry(Parking *parking)
{
    for (GList *link = parking->waiting.head, *next; link != NULL; link = next) {
        next = link->next;
        if (retry(parking, link->data))
            drop(parking, link);
    }
    await_deadline(parking);
}

int64_t parking_heard_until(const Parking *parking, const char *place, int64_t time)
{
    for (GList *link = parking->waiting.head; link != NULL; link = link->next) {
        const Parked *parked = link->data;
        const MatrixRoom *room = room_of(parking, parked);
        int64_t sent = sent_at(parking, parked);
        if (room != NULL && strcmp(rooms_place_of(&parking->account->rooms, room), place) == 0)
            time = MIN(time, sent - 1);
    }
    return time;
}
