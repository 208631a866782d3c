#include "chat/matrix/join_task.h"

#include <string.h>

#include "base/log.h"

enum {
    /* Over federation, a join right after the invitation can be refused: try for a minute. */
    REFUSALS_MAX = 8,
    WAIT_MS_MAX = 60000,
};

void join_task_halt(JoinTask *task)
{
    api_cancel(task->joins->api, task);
    g_clear_handle_id(&task->timer, g_source_remove);
}

void join_task_free(gpointer data)
{
    JoinTask *task = data;

    join_task_halt(task);
    g_free(task->complaint);
    g_free(task->configured);
    g_free(task->id);
    g_free(task);
}

JoinTask *join_task_new(Joins *joins, const char *id)
{
    JoinTask *task = g_new0(JoinTask, 1);

    task->joins = joins;
    task->id = g_strdup(id);
    g_ptr_array_add(joins->tasks, task);
    return task;
}

const char *join_task_target(const JoinTask *task)
{
    const MatrixRoom *room =
        task->configured != NULL ? rooms_at(task->joins->rooms, task->id) : NULL;

    return room != NULL ? room->id : task->id;
}

JoinTask *join_task_find(const Joins *joins, const char *id, gboolean configured)
{
    for (guint i = 0; i < joins->tasks->len; i++) {
        JoinTask *task = joins->tasks->pdata[i];
        if ((task->configured != NULL) == configured && g_strcmp0(join_task_target(task), id) == 0)
            return task;
    }
    return NULL;
}

JoinTask *join_task_fresh(Joins *joins, const char *id)
{
    g_ptr_array_remove(joins->tasks, join_task_find(joins, id, FALSE));
    return join_task_new(joins, id);
}

static void complain(JoinTask *task, const char *what, const Reply *reply, const char *advice)
{
    g_autofree char *text = g_strdup_printf("%s (%s); %s", what, reply->fault, advice);

    if (log_is_news(&task->complaint, text))
        log_warning("[%s] %s: %s", task->joins->api->options.title,
                    task->configured != NULL ? task->configured : task->id, text);
}

void join_task_log_joined(const Joins *joins, const char *room)
{
    log_info("[%s] joined %s", joins->api->options.title, room);
}

static gboolean on_retry(gpointer data)
{
    JoinTask *task = data;

    task->timer = 0;
    join_task_attempt(task);
    return G_SOURCE_REMOVE;
}

void join_task_retry(JoinTask *task, const Reply *reply)
{
    join_task_halt(task);
    task->timer = g_timeout_add(api_retry_wait(&task->backoff, WAIT_MS_MAX, reply), on_retry, task);
}

static void on_left(void *data, const Reply *reply)
{
    JoinTask *task = data;
    Joins *joins = task->joins;
    MatrixRoom *room = rooms_find(joins->rooms, task->id);

    if (!reply->ok && !api_gives_up(&task->strikes, 1, reply)) {
        join_task_retry(task, reply);
        return;
    }
    if (room != NULL && !room->joined)
        rooms_mark_left(joins->rooms, room);
    g_ptr_array_remove(joins->tasks, task);
}

void join_task_leave(JoinTask *task)
{
    task->leaving = TRUE;
    task->strikes = (Strikes){0};
    join_task_attempt(task);
}

static void on_joined(void *data, const Reply *reply)
{
    JoinTask *task = data;

    if (reply_expecting(reply, "room_id", json_type_string).ok)
        return;
    if (task->configured != NULL) {
        if (reply_is_refusal(reply))
            complain(task, "refused the bot", reply, "invite the bot, or check rooms");
        join_task_retry(task, reply);
    } else if (api_gives_up(&task->strikes, reply->status == 404 ? 1 : REFUSALS_MAX, reply)) {
        /* 404 is a room that everyone has left. */
        complain(task, "cannot be joined", reply, "giving up until the bot is invited again");
        join_task_leave(task);
    } else {
        join_task_retry(task, reply);
    }
}

static void on_found(void *data, const Reply *reply);

static void create(JoinTask *task)
{
    g_autofree char *name = matrix_local_part(task->configured);

    api_call(task->joins->api, "POST", api_path("/createRoom"),
             OBJECT("preset", STRING("public_chat"), "room_alias_name", STRING(name), "name",
                    STRING(name)),
             on_found, task);
}

static void on_found(void *data, const Reply *reply)
{
    JoinTask *task = data;

    task->id = g_strdup(reply->ok ? value_text(reply->body, "room_id") : NULL);
    if (task->id != NULL) {
        const MatrixRoom *room = rooms_at(task->joins->rooms, task->id);
        if (room != NULL && room->joined)
            join_task_log_joined(task->joins, task->configured);
        join_task_attempt(task);
    } else {
        if (reply_is_refusal(reply))
            complain(task, "does not exist, and the bot cannot create it", reply,
                     "create it, or check rooms");
        join_task_retry(task, reply);
    }
    joins_review(task->joins);
}

static void on_looked_up(void *data, const Reply *reply)
{
    JoinTask *task = data;
    const char *home = matrix_server_of(task->joins->api->options.user);

    if (reply->status == 404 && strcmp(matrix_server_of(task->configured), home) == 0)
        create(task);
    else
        on_found(task, reply);
}

static char *join_path(const JoinTask *task, const MatrixRoom *room)
{
    const char *id = join_task_target(task);
    const char *via = room != NULL ? room->wanted_via : NULL;

    /* An alias says which servers to go through. */
    if (via == NULL && task->configured != NULL && strcmp(id, task->id) == 0)
        return api_path("/join/%s", task->configured);
    if (via == NULL)
        via = task->configured != NULL ? matrix_server_of(task->configured) : "";
    return *via != '\0' ? api_path("/join/%s?via=%s&server_name=%s", id, via, via)
                        : api_path("/join/%s", id);
}

void join_task_attempt(JoinTask *task)
{
    Api *api = task->joins->api;
    const MatrixRoom *room = rooms_find(task->joins->rooms, join_task_target(task));

    /* A join counts against the limit on messages, even for a room that we are in. */
    if (task->id == NULL)
        api_call(api, "GET", api_path("/directory/room/%s", task->configured), NULL, on_looked_up,
                 task);
    else if (task->leaving)
        api_call(api, "POST", api_path("/rooms/%s/leave", task->id),
                 OBJECT("reason", STRING(task->reason)), on_left, task);
    else if (room == NULL || !room->joined)
        api_call(api, "POST", join_path(task, room), json_object_new_object(), on_joined, task);
}
