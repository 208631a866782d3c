#include "chat/matrix/join_task.h"

#include <string.h>

#include "base/log.h"

#define ALIAS_PREFIX "alias:"

enum {
    MEMBERS_SERVERS_MAX = 3,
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
    g_strfreev(task->servers);
    g_free(task->last_id);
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

JoinTask *join_task_for_config(Joins *joins, const char *configured)
{
    g_autofree char *room = matrix_room_of(configured);
    g_autoptr(Json) record = api_recall(joins->api, ALIAS_PREFIX, configured);
    JoinTask *task = join_task_new(joins, *room == '!' ? room : NULL);

    task->configured = g_strdup(configured);
    task->last_id = g_strdup(value_text(record, "room"));
    return task;
}

void join_task_forget_aliases(Joins *joins)
{
    g_auto(GStrv) aliases = account_state_list(&joins->api->state, ALIAS_PREFIX);

    for (char **alias = aliases; *alias != NULL; alias++) {
        if (!g_strv_contains((const char *const *)joins->api->options.rooms, *alias))
            api_remember(joins->api, ALIAS_PREFIX, *alias, NULL);
    }
}

gboolean join_task_may_name(const JoinTask *task, const MatrixRoom *room)
{
    return task->id == NULL &&
           (!task->has_failed || rooms_at(task->joins->rooms, task->last_id) == room);
}

static void add_server(GPtrArray *servers, const char *server)
{
    if (server != NULL && *server != '\0' &&
        !g_ptr_array_find_with_equal_func(servers, server, g_str_equal, NULL))
        g_ptr_array_add(servers, g_strdup(server));
}

void join_task_note_servers(JoinTask *task, const MatrixRoom *room)
{
    const char *home = matrix_server_of(task->joins->api->options.user);
    GPtrArray *servers = g_ptr_array_new();
    GHashTableIter iter;
    gpointer user;
    gpointer member;

    g_hash_table_iter_init(&iter, room->members);
    while (servers->len < MEMBERS_SERVERS_MAX && g_hash_table_iter_next(&iter, &user, &member)) {
        if (((Member *)member)->joined && strcmp(matrix_server_of(user), home) != 0)
            add_server(servers, matrix_server_of(user));
    }
    g_ptr_array_add(servers, NULL);
    g_strfreev(task->servers);
    task->servers = (GStrv)g_ptr_array_free(servers, FALSE);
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
    if (!reply->ok && room != NULL && room->joined)
        complain(task, "cannot be left", reply, "have a moderator kick the bot");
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

/* A server that is mistyped or down gives no refusal: Synapse answers 502, or not in time. */
static void complain_of_error(JoinTask *task, const char *what, const Reply *reply)
{
    if (reply->status != 429 && !reply_is_refusal(reply))
        complain(task, what, reply,
                 task->configured != NULL
                     ? "check its spelling in rooms, and that its server is up (will keep trying)"
                     : "its server may be down (will keep trying)");
}

static void on_joined(void *data, const Reply *answer)
{
    JoinTask *task = data;
    Reply reply = reply_expecting(answer, "room_id", json_type_string);

    if (reply.ok)
        return;
    /* 404 is a room that everyone has left. */
    if (task->configured == NULL &&
        api_gives_up(&task->strikes, reply.status == 404 ? 1 : REFUSALS_MAX, &reply)) {
        complain(task, "cannot be joined", &reply, "giving up until the bot is invited again");
        join_task_leave(task);
        return;
    }
    if (task->configured != NULL && *task->configured == '!' && reply.status == 404)
        complain(task, "cannot be found", &reply,
                 "check rooms, and name a server that is in it by adding ?via=SERVER to its id");
    else if (task->configured != NULL && reply_is_refusal(&reply))
        complain(task, "refused the bot", &reply, "invite the bot, or check rooms");
    complain_of_error(task, "cannot be joined", &reply);
    join_task_retry(task, &reply);
}

static void on_found(void *data, const Reply *answer);

static void create(JoinTask *task)
{
    g_autofree char *name = matrix_local_part(task->configured);

    api_call(task->joins->api, "POST", api_path("/createRoom"),
             OBJECT("preset", STRING("public_chat"), "room_alias_name", STRING(name), "name",
                    STRING(name)),
             on_found, task);
}

static gboolean is_at_home(const JoinTask *task)
{
    const char *home = matrix_server_of(task->joins->api->options.user);

    return strcmp(matrix_server_of(task->configured), home) == 0;
}

/* So that the room is not taken for an invited one, and left, while its alias's server is down. */
static void remember_alias(const JoinTask *task)
{
    g_autoptr(Json) record = OBJECT("room", STRING(task->id));

    if (g_strcmp0(task->id, task->last_id) != 0)
        api_remember(task->joins->api, ALIAS_PREFIX, task->configured, record);
}

static void on_found(void *data, const Reply *answer)
{
    JoinTask *task = data;
    Reply reply = reply_expecting(answer, "room_id", json_type_string);

    if (reply.ok) {
        task->id = g_strdup(value_text(reply.body, "room_id"));
        remember_alias(task);

        const MatrixRoom *room = rooms_at(task->joins->rooms, task->id);
        if (room != NULL && room->joined)
            join_task_log_joined(task->joins, task->configured);
        join_task_attempt(task);
    } else {
        /* The bot's own server is not mistyped, so its errors will pass. */
        task->has_failed |= reply_is_refusal(&reply) || (reply.status != 429 && !is_at_home(task));
        if (reply_is_refusal(&reply))
            complain(task, "does not exist, and the bot cannot create it", &reply,
                     "create it, or check rooms");
        complain_of_error(task, "cannot be looked up", &reply);
        join_task_retry(task, &reply);
    }
    joins_review(task->joins);
}

static void on_looked_up(void *data, const Reply *reply)
{
    JoinTask *task = data;

    if (reply->status == 404 && is_at_home(task))
        create(task);
    else
        on_found(task, reply);
}

static void add_servers(GPtrArray *servers, GStrv more)
{
    for (char **server = more; server != NULL && *server != NULL; server++)
        add_server(servers, *server);
}

/* A homeserver joins a room that it is not in through the servers that it is given, and Synapse
 * does not try the one in the room's id unasked. `server_name` is what `via` used to be called. */
static char *path_by_id(const char *id, const char *configured, const char *inviters_server,
                        GStrv members_servers)
{
    g_autoptr(GPtrArray) servers = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) named = configured != NULL ? matrix_servers_for(configured) : NULL;
    g_autofree char *start = api_path("/join/%s", id);
    GString *path = g_string_new(start);

    add_server(servers, inviters_server);
    add_servers(servers, members_servers);
    add_servers(servers, named);
    add_server(servers, matrix_server_of(id));
    for (guint i = 0; i < servers->len; i++) {
        g_autofree char *server = g_uri_escape_string(servers->pdata[i], NULL, FALSE);
        g_string_append_printf(path, "%cvia=%s&server_name=%s", i == 0 ? '?' : '&', server, server);
    }
    return g_string_free(path, FALSE);
}

char *joins_path_for(const char *configured)
{
    g_autofree char *room = matrix_room_of(configured);

    return *room == '#' ? api_path("/join/%s", room) : path_by_id(room, configured, NULL, NULL);
}

static char *join_path(const JoinTask *task, const MatrixRoom *room)
{
    const char *id = join_task_target(task);
    const char *via = room != NULL ? room->wanted_via : NULL;

    /* An alias says which servers to go through. */
    if (via == NULL && task->configured != NULL && *task->configured == '#' &&
        strcmp(id, task->id) == 0)
        return joins_path_for(task->configured);
    return path_by_id(id, task->configured, via, task->servers);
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
