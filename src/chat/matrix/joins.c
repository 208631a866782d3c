#include "chat/matrix/joins.h"

#include <string.h>

#include "base/log.h"

#define FULL "the bot is in 5000 rooms, which is the limit"

enum {
    ROOMS_MAX = 5000,
    /* Over federation, a join right after the invitation can be refused: try for a minute. */
    REFUSALS_MAX = 8,
    KICKED_WAIT_MS = 2500,
    WAIT_MS_MAX = 60000,
};

struct Joins {
    Rooms *rooms;
    Api *api;
    GPtrArray *tasks;
    gboolean started;
};

/* A configured room, for as long as the bot runs; or a join or a leave, until it is done. */
typedef struct {
    Joins *joins;
    char *configured; /* As the operator wrote it, or NULL. */
    char *id;         /* NULL until an alias has been looked up. */
    gboolean leaving;
    Strikes strikes;
    guint wait_ms;
    guint timer;
    char *complaint;
} Task;

static void halt(Task *task)
{
    api_cancel(task->joins->api, task);
    g_clear_handle_id(&task->timer, g_source_remove);
}

static void task_free(gpointer data)
{
    Task *task = data;

    halt(task);
    g_free(task->complaint);
    g_free(task->configured);
    g_free(task->id);
    g_free(task);
}

static Task *task_new(Joins *joins, const char *id)
{
    Task *task = g_new0(Task, 1);

    task->joins = joins;
    task->id = g_strdup(id);
    g_ptr_array_add(joins->tasks, task);
    return task;
}

/* A configured room is followed through its upgrades. */
static const char *target_of(const Task *task)
{
    const MatrixRoom *room =
        task->configured != NULL ? rooms_at(task->joins->rooms, task->id) : NULL;

    return room != NULL ? room->id : task->id;
}

static Task *find_task(const Joins *joins, const char *id, gboolean configured)
{
    for (guint i = 0; i < joins->tasks->len; i++) {
        Task *task = joins->tasks->pdata[i];
        if ((task->configured != NULL) == configured && g_strcmp0(target_of(task), id) == 0)
            return task;
    }
    return NULL;
}

/* In place of whatever was being done about the room. */
static Task *fresh_task(Joins *joins, const char *id)
{
    g_ptr_array_remove(joins->tasks, find_task(joins, id, FALSE));
    return task_new(joins, id);
}

static void complain(Task *task, const char *what, const Reply *reply, const char *advice)
{
    g_autofree char *text = g_strdup_printf("%s (%s); %s", what, reply->fault, advice);

    if (log_is_news(&task->complaint, text))
        log_warning("[%s] %s: %s", task->joins->api->options.title,
                    task->configured != NULL ? task->configured : task->id, text);
}

static void log_joined(const Joins *joins, const char *room)
{
    log_info("[%s] joined %s", joins->api->options.title, room);
}

static void attempt(Task *task);

static gboolean on_retry(gpointer data)
{
    Task *task = data;

    task->timer = 0;
    attempt(task);
    return G_SOURCE_REMOVE;
}

static void retry(Task *task, const Reply *reply)
{
    halt(task);
    task->timer = g_timeout_add(api_back_off(&task->wait_ms, WAIT_MS_MAX, reply), on_retry, task);
}

static void on_left(void *data, const Reply *reply)
{
    Task *task = data;
    Joins *joins = task->joins;
    MatrixRoom *room = rooms_find(joins->rooms, task->id);

    if (!reply->ok && !api_gives_up(&task->strikes, 1, reply)) {
        retry(task, reply);
        return;
    }
    if (room != NULL && !room->joined)
        rooms_mark_left(joins->rooms, room);
    g_ptr_array_remove(joins->tasks, task);
}

static void leave(Task *task)
{
    task->leaving = TRUE;
    task->strikes = (Strikes){0};
    attempt(task);
}

static void on_joined(void *data, const Reply *reply)
{
    Task *task = data;

    if (reply_expecting(reply, "room_id", json_type_string).ok)
        return;
    if (task->configured != NULL) {
        if (reply_is_refusal(reply))
            complain(task, "refused the bot", reply, "invite the bot, or check rooms");
        retry(task, reply);
    } else if (api_gives_up(&task->strikes, reply->status == 404 ? 1 : REFUSALS_MAX, reply)) {
        /* 404 is a room that everyone has left. */
        complain(task, "cannot be joined", reply, "giving up until the bot is invited again");
        leave(task);
    } else {
        retry(task, reply);
    }
}

static void on_found(void *data, const Reply *reply);

static void create(Task *task)
{
    g_autofree char *name = matrix_local_part(task->configured);

    api_call(task->joins->api, "POST", api_path("/createRoom"),
             OBJECT("preset", STRING("public_chat"), "room_alias_name", STRING(name), "name",
                    STRING(name)),
             on_found, task);
}

static void on_found(void *data, const Reply *reply)
{
    Task *task = data;

    task->id = g_strdup(reply->ok ? value_text(reply->body, "room_id") : NULL);
    if (task->id != NULL) {
        const MatrixRoom *room = rooms_at(task->joins->rooms, task->id);
        if (room != NULL && room->joined)
            log_joined(task->joins, task->configured);
        attempt(task);
    } else {
        if (reply_is_refusal(reply))
            complain(task, "does not exist, and the bot cannot create it", reply,
                     "create it, or check rooms");
        retry(task, reply);
    }
    joins_review(task->joins);
}

static void on_looked_up(void *data, const Reply *reply)
{
    Task *task = data;
    const char *home = matrix_server_of(task->joins->api->options.user);

    if (reply->status == 404 && strcmp(matrix_server_of(task->configured), home) == 0)
        create(task);
    else
        on_found(task, reply);
}

static char *join_path(const Task *task, const MatrixRoom *room)
{
    const char *id = target_of(task);
    const char *via = room != NULL ? room->wanted_via : NULL;

    /* An alias says which servers to go through. */
    if (via == NULL && task->configured != NULL && strcmp(id, task->id) == 0)
        return api_path("/join/%s", task->configured);
    if (via == NULL)
        via = task->configured != NULL ? matrix_server_of(task->configured) : "";
    return *via != '\0' ? api_path("/join/%s?via=%s&server_name=%s", id, via, via)
                        : api_path("/join/%s", id);
}

static void attempt(Task *task)
{
    Api *api = task->joins->api;
    const MatrixRoom *room = rooms_find(task->joins->rooms, target_of(task));

    /* A join counts against the limit on messages, even for a room that we are in. */
    if (task->id == NULL)
        api_call(api, "GET", api_path("/directory/room/%s", task->configured), NULL, on_looked_up,
                 task);
    else if (task->leaving)
        api_call(api, "POST", api_path("/rooms/%s/leave", task->id), json_object_new_object(),
                 on_left, task);
    else if (room == NULL || !room->joined)
        api_call(api, "POST", join_path(task, room), json_object_new_object(), on_joined, task);
}

static void want(Joins *joins, MatrixRoom *room, const char *via)
{
    g_free(room->wanted_via);
    room->wanted_via = g_strdup(via);
    rooms_save(joins->rooms, room);
    attempt(fresh_task(joins, room->id));
}

Joins *joins_new(Rooms *rooms)
{
    Joins *joins = g_new(Joins, 1);

    *joins = (Joins){rooms, rooms->api, g_ptr_array_new_with_free_func(task_free), FALSE};
    return joins;
}

void joins_free(Joins *joins)
{
    g_ptr_array_unref(joins->tasks);
    g_free(joins);
}

static Task *find_configured(const Joins *joins, const char *address)
{
    for (guint i = 0; i < joins->tasks->len; i++) {
        Task *task = joins->tasks->pdata[i];
        if (g_strcmp0(task->configured, address) == 0)
            return task;
    }
    return NULL;
}

static void quit(Joins *joins, MatrixRoom *room)
{
    log_info("[%s] leaving %s", joins->api->options.title, room->id);
    room->leaving = TRUE;
    leave(fresh_task(joins, room->id));
}

static gboolean is_dropped(const Task *task)
{
    return task->configured != NULL &&
           !g_strv_contains((const char *const *)task->joins->api->options.rooms, task->configured);
}

void joins_reconfigure(Joins *joins)
{
    for (guint i = joins->tasks->len; i-- > 0;) {
        const Task *task = joins->tasks->pdata[i];
        if (!is_dropped(task))
            continue;

        MatrixRoom *room = rooms_find(joins->rooms, target_of(task));
        if (room != NULL)
            room->dropped = TRUE;
        g_ptr_array_remove_index(joins->tasks, i);
    }
    for (char **address = joins->api->options.rooms; joins->started && *address != NULL;
         address++) {
        if (find_configured(joins, *address) != NULL)
            continue;

        Task *task = task_new(joins, **address == '!' ? *address : NULL);
        task->configured = g_strdup(*address);
        attempt(task);
    }
}

ChatLeaving joins_quit(Joins *joins, const char *name)
{
    Task *configured = find_configured(joins, name);
    MatrixRoom *room = configured != NULL ? rooms_find(joins->rooms, target_of(configured))
                                          : rooms_at(joins->rooms, name);

    if (room == NULL || !room->joined)
        return CHAT_WAS_NOT_THERE;

    ChatLeaving leaving = CHAT_LEFT;
    while ((configured = find_task(joins, room->id, TRUE)) != NULL) {
        g_ptr_array_remove(joins->tasks, configured);
        leaving = CHAT_LEFT_FOR_NOW;
    }
    quit(joins, room);
    return leaving;
}

void joins_start(Joins *joins)
{
    g_autoptr(GList) rooms = g_hash_table_get_values(joins->rooms->by_id);

    for (GList *link = rooms; link != NULL; link = link->next) {
        const MatrixRoom *room = link->data;
        if (room->wanted_via != NULL && find_task(joins, room->id, FALSE) == NULL)
            attempt(task_new(joins, room->id));
    }
    joins->started = TRUE;
    joins_reconfigure(joins);
}

/* Rooms that are remembered only for their upgrades do not count. */
static gboolean is_full(const Joins *joins)
{
    g_autoptr(GList) rooms = g_hash_table_get_values(joins->rooms->by_id);
    int count = 0;

    for (GList *link = rooms; link != NULL; link = link->next) {
        const MatrixRoom *room = link->data;
        count += room->joined || room->wanted_via != NULL;
    }
    return count >= ROOMS_MAX;
}

static gboolean awaits_successor(gpointer key G_GNUC_UNUSED, gpointer value, gpointer id)
{
    const MatrixRoom *room = value;

    return room->joined && rooms_is_replaced(room) && strcmp(room->successor, id) == 0;
}

void joins_invited(Joins *joins, const char *id, Json *events)
{
    const MatrixOptions *options = &joins->api->options;
    ChatSink *sink = joins->api->context.sink;
    Json *invitation = NULL;

    for (gsize i = 0; i < value_length(events); i++) {
        if (value_is(value_at(events, i), "type", "m.room.member") &&
            value_is(value_at(events, i), "state_key", options->user))
            invitation = value_at(events, i);
    }

    const char *inviter = value_text(invitation, "sender");
    if (!matrix_is_user_id(inviter))
        return;

    gboolean configured = find_task(joins, id, TRUE) != NULL;
    gboolean full = !configured && is_full(joins);
    gboolean welcome = configured || sink->allows(sink, inviter);
    if (full || (!welcome &&
                 g_hash_table_find(joins->rooms->by_id, awaits_successor, (gpointer)id) == NULL)) {
        log_info("[%s] declined an invitation to %s by %s: %s", options->title, id, inviter,
                 full ? FULL : "not in allow");
        leave(fresh_task(joins, id));
        return;
    }

    MatrixRoom *room = rooms_add(joins->rooms, id);
    log_info("[%s] invited to %s by %s", options->title, id, inviter);
    /* After a kick and a new invitation, a sync shows only the latter. */
    room->joined = room->leaving = FALSE;
    room->on_trial = !welcome;
    g_hash_table_remove_all(room->members);
    room->direct = value_is_true(value_object(invitation, "content"), "is_direct");
    rooms_revive(joins->rooms, room);
    want(joins, room, matrix_server_of(inviter));
}

void joins_entered(Joins *joins, MatrixRoom *room)
{
    if (room->joined)
        return;

    Task *configured = find_task(joins, room->id, TRUE);
    room->joined = TRUE;
    if (room->wanted_via != NULL || configured != NULL)
        log_joined(joins, configured != NULL ? configured->configured : room->id);
    if (room->wanted_via != NULL) {
        g_clear_pointer(&room->wanted_via, g_free);
        rooms_save(joins->rooms, room);
    }
    g_ptr_array_remove(joins->tasks, find_task(joins, room->id, FALSE));
    if (configured != NULL)
        halt(configured);
}

void joins_upgraded(Joins *joins, const MatrixRoom *room, const char *via)
{
    const char *title = joins->api->options.title;
    MatrixRoom *next = rooms_find(joins->rooms, room->successor);

    log_info("[%s] %s was upgraded to %s; if that is private, the bot must be invited", title,
             room->id, room->successor);
    if (next != NULL && (next->joined || next->wanted_via != NULL))
        return;
    if (is_full(joins)) {
        log_info("[%s] not joining %s: " FULL, title, room->successor);
        return;
    }
    next = rooms_add(joins->rooms, room->successor);
    next->on_trial = TRUE;
    want(joins, next, via);
}

void joins_left(Joins *joins, MatrixRoom *room, gboolean banned)
{
    Task *configured = find_task(joins, room->id, TRUE);
    gboolean returns = configured != NULL && !banned;

    if (room->joined)
        log_info("[%s] out of %s; %s", joins->api->options.title, room->id,
                 returns ? "the bot will rejoin; ban it or change rooms to keep it out"
                         : "an invitation brings the bot back, and its games are kept");
    g_ptr_array_remove(joins->tasks, find_task(joins, room->id, FALSE));
    rooms_mark_left(joins->rooms, room);
    if (returns) {
        configured->wait_ms = MAX(configured->wait_ms, KICKED_WAIT_MS);
        retry(configured, NULL);
    }
}

static gboolean may_be_configured(const Joins *joins, const MatrixRoom *room)
{
    for (guint i = 0; i < joins->tasks->len; i++) {
        const Task *task = joins->tasks->pdata[i];
        /* An alias that the server has neither looked up nor denied may stand for any room. */
        if (task->id == NULL && task->complaint == NULL)
            return TRUE;
    }
    return find_task(joins, room->id, TRUE) != NULL;
}

static void review(Joins *joins, MatrixRoom *room)
{
    const MatrixRoom *next = rooms_find(joins->rooms, room->successor);

    if (next != NULL && next->joined)
        rooms_revive(joins->rooms, room);
    if (!room->joined || room->leaving)
        return;
    /* The config may have it still, under another address. */
    room->dropped = room->dropped && find_task(joins, room->id, TRUE) == NULL;
    if (room->dropped && !may_be_configured(joins, room)) {
        quit(joins, room);
        return;
    }
    if (room->on_trial &&
        (rooms_is_heir(joins->rooms, room) || find_task(joins, room->id, TRUE) != NULL)) {
        room->on_trial = FALSE;
        rooms_save(joins->rooms, room);
    }
    if ((!room->on_trial && g_hash_table_size(room->members) != 1) ||
        may_be_configured(joins, room))
        return;
    if (room->on_trial)
        log_info("[%s] leaving %s: it was not made by upgrading the room that points to it",
                 joins->api->options.title, room->id);
    room->leaving = TRUE;
    leave(fresh_task(joins, room->id));
}

void joins_review(Joins *joins)
{
    GHashTableIter iter;
    gpointer room;

    g_hash_table_iter_init(&iter, joins->rooms->by_id);
    while (g_hash_table_iter_next(&iter, NULL, &room))
        review(joins, room);
}
