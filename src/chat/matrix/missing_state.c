#include "chat/matrix/missing_state.h"

#include <string.h>

#include "base/log.h"

enum {
    FETCHES_MAX = 4,
    /* How often all rooms wait for the state of one that has new events. */
    ATTEMPTS_MAX = 3,
    REST_MS_LEAST = 15 * 1000,
    REST_MS_MOST = 30 * 60 * 1000,
};

/* A room whose state could not be fetched. */
typedef struct {
    int attempts;
    Backoff backoff;
    int64_t rests_until; /* By chat_monotonic(); 0 until the bot goes on without its state. */
} Failure;

typedef struct {
    MissingState *missing;
    char *room;
} Fetch;

struct MissingState {
    MatrixAccount *account;
    MissingStateDone *done;
    void *data;
    GHashTable *failures; /* By room. */

    /* The present answer. */
    Json *answer;
    GQueue waiting; /* Room ids. */
    GQueue fetches;
    char *fault; /* Of a room that deserves another attempt, or NULL. */
    guint wait_ms;
};

static Json *section(const MissingState *missing, const char *name)
{
    return value_object(value_object(missing->answer, "rooms"), name);
}

/* The room's part of the answer, which is made if there is none. */
static Json *part_for(const MissingState *missing, const char *room)
{
    return value_branch(value_branch(value_branch(missing->answer, "rooms"), "join"), room);
}

static Json *events_of(Json *part, const char *name)
{
    return value_array(value_object(part, name), "events");
}

static gboolean has_creation(Json *events)
{
    for (gsize i = 0; i < value_length(events); i++) {
        Json *event = value_at(events, i);
        if (value_is(event, "type", "m.room.create") && value_is(event, "state_key", ""))
            return TRUE;
    }
    return FALSE;
}

/* The server sends all of a room's state here, and anyone with power can add to that. */
static gboolean is_read(Json *event)
{
    g_autofree char *item = g_strconcat("\"", value_text(event, "type"), "\"", NULL);

    return value_text(event, "type") != NULL && strstr(ROOMS_STATE_TYPES, item) != NULL;
}

/* This state may be ahead of the answer's timeline. The next sync then repeats those changes. */
static void add_state(Json *part, Json *events)
{
    if (events_of(part, "state") == NULL)
        json_object_object_add(value_branch(part, "state"), "events", json_object_new_array());
    for (gsize i = 0; i < value_length(events); i++) {
        if (is_read(value_at(events, i)))
            json_object_array_add(events_of(part, "state"), json_object_get(value_at(events, i)));
    }
}

static void note_failure(MissingState *missing, const char *room, const Reply *reply)
{
    const Api *api = &missing->account->api;
    Failure *failure = g_hash_table_lookup(missing->failures, room);
    const char *fault = reply->ok ? "a senseless answer" : reply->fault;

    if (failure == NULL) {
        failure = g_new0(Failure, 1);
        g_hash_table_insert(missing->failures, g_strdup(room), failure);
    }
    if (failure->rests_until == 0 && !reply->too_large && ++failure->attempts < ATTEMPTS_MAX &&
        value_length(events_of(part_for(missing, room), "timeline")) > 0) {
        missing->wait_ms = MAX(missing->wait_ms, reply->wait_ms);
        if (missing->fault == NULL)
            missing->fault = g_strdup(fault);
        return;
    }
    if (failure->rests_until == 0)
        log_warning("[%s] %s: cannot read its members and settings (%s), so its messages wait; "
                    "will keep trying",
                    api->options.title, room, fault);

    guint rest = backoff_next(&failure->backoff, REST_MS_LEAST, REST_MS_MOST);
    failure->rests_until = chat_monotonic(&api->context) + MAX(rest, reply->wait_ms);
}

static void fetch_free(gpointer data)
{
    Fetch *fetch = data;

    g_free(fetch->room);
    g_free(fetch);
}

static void fetch_more(MissingState *missing);

static void on_state(void *data, const Reply *reply)
{
    Fetch *fetch = data;
    MissingState *missing = fetch->missing;
    Json *events = reply->ok ? value_array(reply->body, "list") : NULL;

    if (has_creation(events)) {
        add_state(part_for(missing, fetch->room), events);
        g_hash_table_remove(missing->failures, fetch->room);
    } else {
        note_failure(missing, fetch->room, reply);
    }
    g_queue_remove(&missing->fetches, fetch);
    fetch_free(fetch);
    fetch_more(missing);
}

static void fetch_more(MissingState *missing)
{
    while (missing->waiting.length > 0 && missing->fetches.length < FETCHES_MAX) {
        Fetch *fetch = g_new(Fetch, 1);
        *fetch = (Fetch){missing, g_queue_pop_head(&missing->waiting)};
        g_queue_push_tail(&missing->fetches, fetch);
        api_list(&missing->account->api, api_path("/rooms/%s/state", fetch->room), on_state, fetch);
    }
    if (missing->fetches.length > 0)
        return;

    g_autofree char *fault = g_steal_pointer(&missing->fault);
    Reply failure = {.code = "", .fault = fault, .wait_ms = missing->wait_ms};
    missing->done(missing->data, fault != NULL ? &failure : NULL);
}

static gboolean is_resting(const MissingState *missing, const char *room)
{
    const Failure *failure = g_hash_table_lookup(missing->failures, room);

    return failure != NULL && failure->rests_until > chat_monotonic(&missing->account->api.context);
}

/* Has a room that the bot is in looked at, unless the answer says that the bot is out of it. */
static void include(const MissingState *missing, const char *room)
{
    if (value_object(section(missing, "leave"), room) == NULL &&
        value_object(section(missing, "invite"), room) == NULL)
        part_for(missing, room);
}

static void include_failures(MissingState *missing)
{
    GHashTableIter iter;
    gpointer id;

    g_hash_table_iter_init(&iter, missing->failures);
    while (g_hash_table_iter_next(&iter, &id, NULL)) {
        const MatrixRoom *room = rooms_find(&missing->account->rooms, id);
        if (room != NULL && room->joined && !room->has_state && !is_resting(missing, id))
            include(missing, id);
    }
}

static void fetch_all(MissingState *missing)
{
    include_failures(missing);

    g_autoptr(GPtrArray) ids = value_keys(section(missing, "join"));
    for (guint i = 0; i < ids->len; i++) {
        const char *id = ids->pdata[i];
        const MatrixRoom *room = rooms_find(&missing->account->rooms, id);
        Json *part = value_object(section(missing, "join"), id);
        if ((room == NULL || !room->has_state) && !has_creation(events_of(part, "state")) &&
            !has_creation(events_of(part, "timeline")) && !is_resting(missing, id))
            g_queue_push_tail(&missing->waiting, g_strdup(id));
    }
    fetch_more(missing);
}

static void on_rooms(void *data, const Reply *answer)
{
    MissingState *missing = data;
    Reply reply = reply_expecting(answer, "joined_rooms", json_type_array);
    Json *ids = value_array(reply.body, "joined_rooms");

    if (!reply.ok && !reply_is_refusal(&reply)) {
        missing->done(missing->data, &reply);
        return;
    }
    if (!reply.ok)
        log_warning("[%s] the server does not list the bot's rooms (%s), so a quiet one may go "
                    "unserved until someone speaks there",
                    missing->account->api.options.title, reply.fault);
    for (gsize i = 0; i < value_length(ids); i++) {
        if (value_text_at(ids, i) != NULL)
            include(missing, value_text_at(ids, i));
    }
    fetch_all(missing);
}

void missing_state_fill(MissingState *missing, Json *answer, gboolean may_lack_rooms)
{
    missing->answer = answer;
    missing->wait_ms = 0;
    if (may_lack_rooms)
        api_call(&missing->account->api, "GET", api_path("/joined_rooms"), NULL, on_rooms, missing);
    else
        fetch_all(missing);
}

MissingState *missing_state_new(MatrixAccount *account, MissingStateDone *done, void *data)
{
    MissingState *missing = g_new(MissingState, 1);

    *missing =
        (MissingState){.account = account,
                       .done = done,
                       .data = data,
                       .failures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return missing;
}

void missing_state_free(MissingState *missing)
{
    g_queue_clear_full(&missing->waiting, g_free);
    g_queue_clear_full(&missing->fetches, fetch_free);
    g_hash_table_unref(missing->failures);
    g_free(missing->fault);
    g_free(missing);
}
