#include "chat/matrix/sync.h"

#include <string.h>

#include "base/log.h"
#include "chat/matrix/direct_chats.h"
#include "chat/matrix/gaps.h"
#include "chat/matrix/missing_state.h"
#include "chat/matrix/parking.h"
#include "chat/matrix/sender.h"
#include "chat/matrix/timeline.h"

/* No type is filtered out of timelines: the server would then hide that change of state for good.
 */
#define NONE "{\"not_types\":[\"*\"]}"
#define FILTER \
    "{\"presence\":" NONE ",\"account_data\":" NONE ",\"room\":{\"ephemeral\":" NONE \
    ",\"account_data\":" NONE ",\"state\":{\"types\":" ROOMS_STATE_TYPES \
    "},\"timeline\":{\"limit\":%d}}}"

/* Below the minute after which proxies tend to give up. */
#define POLL_SECONDS 50

enum {
    FIRST_SYNC_SECONDS = 300,
    UNSAVED_MAX = 200,
    TIMELINE_MAX = 100,
    /* A server that answers at once with nothing must not make us spin. */
    EMPTY_ANSWER_WAIT_MS = 250,
};

struct Sync {
    MatrixAccount *account;
    char *token; /* NULL before the account's very first sync. */
    int unsaved;
    gboolean has_state; /* Of all rooms. */
    gboolean polling;   /* The request under way is one that the server may hold. */
    gboolean hurried;   /* The next must not be. */
    guint timer;
    Backoff backoff;
    int timeline_limit;
    int64_t asked; /* By chat_monotonic(). */

    MissingState *missing_state;
    Gaps *gaps;
    Json *answer; /* While it is being made whole. */
};

static void on_answer(void *data, const Reply *answer);

static char *next_path(const Sync *sync)
{
    g_autofree char *filter = g_strdup_printf(FILTER, sync->timeline_limit);

    if (sync->token == NULL)
        return api_path("/sync?filter=%s", filter);
    if (!sync->has_state)
        return api_path("/sync?filter=%s&since=%s&full_state=true", filter, sync->token);
    return api_path("/sync?filter=%s&since=%s&timeout=%s", filter, sync->token,
                    sync->polling ? G_STRINGIFY(POLL_SECONDS) "000" : "0");
}

static gboolean ask(gpointer data)
{
    Sync *sync = data;

    sync->timer = 0;
    /* After a failure, replies wait for this answer, so it must not wait for news. */
    sync->polling = sync->account->online && !sync->hurried;
    sync->hurried = FALSE;
    sync->asked = chat_monotonic(&sync->account->api.context);
    api_poll(&sync->account->api, next_path(sync),
             sync->has_state ? POLL_SECONDS : FIRST_SYNC_SECONDS, on_answer, sync);
    return G_SOURCE_REMOVE;
}

static void fail(Sync *sync, const Reply *reply)
{
    g_autofree char *fault = g_strconcat(
        "cannot sync: ", reply->fault,
        reply->too_large ? "; log in as the bot and leave the rooms that are flooded with members "
                           "or state, then set allow to keep it out of such rooms"
                         : "",
        NULL);

    g_clear_pointer(&sync->answer, json_object_put);
    matrix_account_complain(sync->account, fault);
    sync->timer =
        g_timeout_add(api_retry_wait(&sync->backoff, API_OUTAGE_WAIT_MS, reply), ask, sync);
}

void sync_save(Sync *sync)
{
    if (sync->unsaved == 0)
        return;

    g_autoptr(Json) record = OBJECT("token", STRING(sync->token));
    sync->unsaved = 0;
    api_remember(&sync->account->api, "sync", "", record);
}

/* To drop a poll loses nothing: the same token brings whatever its answer would have. Any other
 * request is left to finish, or a slow server would never get to answer. */
void sync_hurry(Sync *sync)
{
    if (sync->polling) {
        sync->hurried = TRUE;
        api_cancel(&sync->account->api, sync);
        ask(sync);
    } else if (sync->timer != 0) {
        sync->hurried = TRUE;
    }
}

static Json *section(const Sync *sync, const char *name)
{
    return value_object(value_object(sync->answer, "rooms"), name);
}

/* A game that begins in a room must find the direct chats that its players have. */
static void put_direct_chats_first(const Rooms *rooms, GPtrArray *ids)
{
    for (guint i = 0, direct = 0; i < ids->len; i++) {
        const MatrixRoom *room = rooms_find(rooms, ids->pdata[i]);
        if (room != NULL && rooms_is_direct(rooms, room))
            g_ptr_array_insert(ids, (gint)direct++, g_ptr_array_steal_index(ids, i));
    }
}

/* A tombstone must know whether the bot is in the room that it names, and a message whether its
 * room is the successor of another. */
static void take_joined_rooms(Sync *sync)
{
    MatrixAccount *account = sync->account;
    Json *joined = section(sync, "join");
    g_autoptr(GPtrArray) ids = value_keys(joined);

    for (guint i = 0; i < ids->len; i++)
        joins_entered(account->joins, rooms_add(&account->rooms, ids->pdata[i]), !sync->has_state);
    for (guint i = 0; i < ids->len; i++)
        timeline_note_tombstone(account, ids->pdata[i], value_object(joined, ids->pdata[i]));
    if (!sync->has_state)
        put_direct_chats_first(&account->rooms, ids);
    for (guint i = 0; i < ids->len; i++)
        timeline_take(account, ids->pdata[i], value_object(joined, ids->pdata[i]),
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
    direct_chats_review(account->direct_chats);
    joins_review(account->joins);
    sender_review(account->sender);
    if (first)
        parking_retry(account->parking);

    gboolean must_save = sync->token == NULL || account->api.dirty;
    g_free(sync->token);
    sync->token = g_strdup(next);
    sync->unsaved += moved;
    if (must_save || sync->unsaved >= UNSAVED_MAX)
        sync_save(sync);
    sync->has_state = TRUE;
    backoff_reset(&sync->backoff);
    sync->timeline_limit = TIMELINE_MAX;
    account->heard_at = sync->asked;
    g_clear_pointer(&sync->answer, json_object_put);
    matrix_account_set_online(account);
    /* From a timer, so that it follows the commit of what this answer brought. */
    sync->timer = g_timeout_add(moved ? 0 : EMPTY_ANSWER_WAIT_MS, ask, sync);
}

static void on_filled(void *sync, const Reply *failure)
{
    if (failure != NULL)
        fail(sync, failure);
    else
        take_answer(sync);
}

static void on_state_filled(void *data, const Reply *failure)
{
    Sync *sync = data;

    if (failure == NULL && sync->token != NULL)
        gaps_fill(sync->gaps, sync->answer, sync->token);
    else
        on_filled(sync, failure);
}

/* Members and devices may have changed unseen too, so nothing in memory can be trusted. */
static void start_afresh(MatrixAccount *account)
{
    log_warning("[%s] the server does not know the stored sync token; what was said since is "
                "passed over",
                account->api.options.title);
    api_remember(&account->api, "sync", "", NULL);
    matrix_account_restart(account, 0);
}

static void on_answer(void *data, const Reply *answer)
{
    Sync *sync = data;
    Reply reply = reply_expecting(answer, "next_batch", json_type_string);

    sync->polling = FALSE;
    if (reply.status == 400 && sync->token != NULL && strcmp(reply.code, "M_UNKNOWN") == 0) {
        start_afresh(sync->account);
    } else if (reply.too_large && sync->timeline_limit > 1) {
        /* What is then left out is fetched room by room. */
        sync->timeline_limit = MAX(sync->timeline_limit / 10, 1);
        ask(sync);
    } else if (!reply.ok) {
        fail(sync, &reply);
    } else {
        sync->answer = json_object_get(reply.body);
        missing_state_fill(sync->missing_state, sync->answer,
                           sync->token != NULL && !sync->has_state);
    }
}

gboolean sync_has_begun(const Api *api)
{
    g_autoptr(Json) record = api_recall(api, "sync", "");

    return record != NULL;
}

Sync *sync_start(MatrixAccount *account)
{
    g_autoptr(Json) record = api_recall(&account->api, "sync", "");
    Sync *sync = g_new0(Sync, 1);

    sync->account = account;
    sync->token = g_strdup(value_text(record, "token"));
    /* With no token, all messages are history. */
    sync->timeline_limit = sync->token != NULL ? TIMELINE_MAX : 1;
    sync->missing_state = missing_state_new(account, on_state_filled, sync);
    sync->gaps = gaps_new(account, on_filled, sync);
    ask(sync);
    return sync;
}

void sync_free(Sync *sync)
{
    g_clear_handle_id(&sync->timer, g_source_remove);
    missing_state_free(sync->missing_state);
    gaps_free(sync->gaps);
    json_object_put(sync->answer);
    g_free(sync->token);
    g_free(sync);
}
