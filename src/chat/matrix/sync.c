#include "chat/matrix/sync.h"

#include <string.h>

#include "base/log.h"
#include "chat/matrix/parking.h"
#include "chat/matrix/timeline.h"

/* No type is filtered out of timelines: the server would then hide that change of state for good.
 */
#define NONE "{\"not_types\":[\"*\"]}"
#define FILTER(limit) \
    "{\"presence\":" NONE ",\"account_data\":" NONE ",\"room\":{\"ephemeral\":" NONE \
    ",\"account_data\":" NONE ",\"timeline\":{\"limit\":" #limit "}}}"
#define GAP_FILTER "{\"types\":[\"m.room.message\",\"m.room.encrypted\",\"m.room.member\"]}"

/* Below the minute after which proxies tend to give up. */
#define POLL_SECONDS 50

enum {
    FIRST_SYNC_SECONDS = 300,
    UNSAVED_MAX = 200,
    GAP_PAGES_MAX = 200,
    GAP_FAILURES_MAX = 8,
    GAP_REFUSALS_MAX = 3,
    /* A server that answers at once with nothing must not make us spin. */
    EMPTY_ANSWER_WAIT_MS = 250,
};

struct Sync {
    MatrixAccount *account;
    char *token; /* NULL before the account's very first sync. */
    int unsaved;
    gboolean has_state; /* Of all rooms. */
    guint timer;
    guint wait_ms;

    /* While an answer is being made whole. */
    Json *answer;
    GPtrArray *gaps; /* Ids of the rooms still to be filled. */
    int pages;
    int gap_failures;
};

static void on_answer(void *data, const Reply *reply);

static char *next_path(const Sync *sync)
{
    if (sync->token == NULL)
        return api_path("/sync?filter=%s", FILTER(1));
    if (!sync->has_state)
        return api_path("/sync?filter=%s&since=%s&full_state=true", FILTER(100), sync->token);
    /* After a failure, replies wait for this answer, so it must not wait for news. */
    return api_path("/sync?filter=%s&since=%s&timeout=%s", FILTER(100), sync->token,
                    sync->account->online ? G_STRINGIFY(POLL_SECONDS) "000" : "0");
}

static gboolean ask(gpointer data)
{
    Sync *sync = data;

    sync->timer = 0;
    api_poll(&sync->account->api, next_path(sync),
             sync->has_state ? POLL_SECONDS : FIRST_SYNC_SECONDS, on_answer, sync);
    return G_SOURCE_REMOVE;
}

static void drop_answer(Sync *sync)
{
    g_clear_pointer(&sync->gaps, g_ptr_array_unref);
    g_clear_pointer(&sync->answer, json_object_put);
}

static void fail(Sync *sync, const Reply *reply)
{
    g_autofree char *fault = g_strconcat("cannot sync: ", reply->fault, NULL);

    drop_answer(sync);
    matrix_account_complain(sync->account, fault);
    sync->timer = g_timeout_add(api_back_off(&sync->wait_ms, API_OUTAGE_WAIT_MS, reply), ask, sync);
}

void sync_save(Sync *sync)
{
    if (sync->unsaved == 0)
        return;

    g_autoptr(Json) record = OBJECT("token", STRING(sync->token));
    sync->unsaved = 0;
    api_remember(&sync->account->api, "sync", "", record);
}

static Json *section(const Sync *sync, const char *name)
{
    return value_object(value_object(sync->answer, "rooms"), name);
}

/* Tombstones come first, so that an upgraded room is known for what it is. */
static void take_joined_rooms(Sync *sync)
{
    MatrixAccount *account = sync->account;
    g_autoptr(GPtrArray) ids = value_keys(section(sync, "join"));

    for (guint i = 0; i < ids->len; i++)
        timeline_note_tombstone(account, ids->pdata[i],
                                value_object(section(sync, "join"), ids->pdata[i]));
    for (guint i = 0; i < ids->len; i++)
        timeline_take(account, ids->pdata[i], value_object(section(sync, "join"), ids->pdata[i]),
                      sync->token != NULL);
}

static void take_answer(Sync *sync)
{
    MatrixAccount *account = sync->account;
    g_autoptr(GPtrArray) left = value_keys(section(sync, "leave"));
    g_autoptr(GPtrArray) invited = value_keys(section(sync, "invite"));
    const char *next = value_text(sync->answer, "next_batch");
    gboolean moved = g_strcmp0(next, sync->token) != 0;
    gboolean first = !sync->has_state;

    if (first)
        joins_start(account->joins);
    /* What was parked is older than this answer's messages. Its rooms are known after the first. */
    if (account->e2ee != NULL && e2ee_take_sync(account->e2ee, sync->answer) && !first)
        parking_retry(account->parking);
    for (guint i = 0; i < left->len; i++)
        timeline_take_left(account, left->pdata[i],
                           value_object(section(sync, "leave"), left->pdata[i]),
                           sync->token != NULL);
    take_joined_rooms(sync);
    for (guint i = 0; i < invited->len; i++) {
        Json *room = value_object(section(sync, "invite"), invited->pdata[i]);
        joins_invited(account->joins, invited->pdata[i],
                      value_array(value_object(room, "invite_state"), "events"));
    }
    if (first)
        parking_retry(account->parking);

    gboolean must_save = sync->token == NULL || account->api.dirty;
    g_free(sync->token);
    sync->token = g_strdup(next);
    sync->unsaved += moved;
    if (must_save || sync->unsaved >= UNSAVED_MAX)
        sync_save(sync);
    sync->has_state = TRUE;
    sync->wait_ms = 0;
    sync->gap_failures = 0;
    drop_answer(sync);
    matrix_account_set_online(account);
    /* From a timer, so that it follows the commit of what this answer brought. */
    sync->timer = g_timeout_add(moved ? 0 : EMPTY_ANSWER_WAIT_MS, ask, sync);
}

static void on_page(void *data, const Reply *reply);

static Json *part_of(const Sync *sync, const char *room)
{
    Json *joined = value_object(section(sync, "join"), room);

    return joined != NULL ? joined : value_object(section(sync, "leave"), room);
}

static Json *gap_room(const Sync *sync)
{
    return part_of(sync, sync->gaps->pdata[0]);
}

static void ask_page(Sync *sync, const char *from)
{
    const char *to = value_text(value_object(gap_room(sync), "timeline"), "prev_batch");

    api_call(&sync->account->api, "GET",
             api_path("/rooms/%s/messages?dir=f&limit=100&from=%s&to=%s&filter=%s",
                      (const char *)sync->gaps->pdata[0], from, to, GAP_FILTER),
             NULL, on_page, sync);
}

static void fill_next_gap(Sync *sync)
{
    if (sync->gaps->len == 0) {
        take_answer(sync);
        return;
    }
    json_object_object_add(gap_room(sync), TIMELINE_GAP, json_object_new_array());
    sync->pages = 0;
    ask_page(sync, sync->token);
}

static void on_page(void *data, const Reply *answer)
{
    Sync *sync = data;
    Reply reply = reply_expecting(answer, "chunk", json_type_array);
    Json *events = reply.ok ? value_array(reply.body, "chunk") : NULL;
    const char *end = reply.ok ? value_text(reply.body, "end") : NULL;

    if (!reply.ok &&
        ++sync->gap_failures < (reply_is_refusal(&reply) ? GAP_REFUSALS_MAX : GAP_FAILURES_MAX)) {
        fail(sync, &reply);
        return;
    }
    for (gsize i = 0; i < value_length(events); i++)
        json_object_array_add(value_array(gap_room(sync), TIMELINE_GAP),
                              json_object_get(value_at(events, i)));
    if (end != NULL && ++sync->pages < GAP_PAGES_MAX) {
        ask_page(sync, end);
        return;
    }
    /* One room that cannot be read must not stop all others for ever. */
    if (events == NULL || end != NULL)
        log_warning("[%s] %s: could not read all that was said while the bot was away; some moves "
                    "may need to be sent again",
                    sync->account->api.options.title, (const char *)sync->gaps->pdata[0]);
    g_ptr_array_remove_index(sync->gaps, 0);
    fill_next_gap(sync);
}

static void find_gaps(Sync *sync, const char *membership)
{
    g_autoptr(GPtrArray) ids = value_keys(section(sync, membership));

    for (guint i = 0; i < ids->len && sync->token != NULL; i++) {
        if (timeline_has_gap(sync->account, part_of(sync, ids->pdata[i])))
            g_ptr_array_add(sync->gaps, ids->pdata[i]);
    }
}

static void on_answer(void *data, const Reply *answer)
{
    Sync *sync = data;
    Reply reply = reply_expecting(answer, "next_batch", json_type_string);

    if (reply.status == 400 && sync->token != NULL && strcmp(reply.code, "M_UNKNOWN") == 0) {
        log_warning("[%s] the server does not know the stored sync token; what was said since is "
                    "passed over",
                    sync->account->api.options.title);
        g_clear_pointer(&sync->token, g_free);
    }
    if (!reply.ok) {
        fail(sync, &reply);
        return;
    }

    sync->answer = json_object_get(reply.body);
    sync->gaps = g_ptr_array_new();
    find_gaps(sync, "join");
    find_gaps(sync, "leave");
    fill_next_gap(sync);
}

Sync *sync_start(MatrixAccount *account)
{
    g_autoptr(Json) record = api_recall(&account->api, "sync", "");
    Sync *sync = g_new0(Sync, 1);

    sync->account = account;
    sync->token = g_strdup(value_text(record, "token"));
    ask(sync);
    return sync;
}

void sync_free(Sync *sync)
{
    g_clear_handle_id(&sync->timer, g_source_remove);
    drop_answer(sync);
    g_free(sync->token);
    g_free(sync);
}
