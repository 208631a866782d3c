/* The requests that get the bot into one room or out of it, and their retries. joins.c decides
 * which. */
#pragma once

#include "chat/matrix/joins.h"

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
    char *last_id;    /* What the alias stood for in an earlier run, or NULL. */
    GStrv servers;    /* Those that were in the room when the bot was put out; or NULL. */
    gboolean leaving;
    const char *reason;  /* For leaving, which the room is shown; or NULL. Static. */
    gboolean has_failed; /* A look-up of its alias has, and waiting may not help. */
    gboolean returning;  /* To a configured room, after a kick. */
    Strikes strikes;
    Backoff backoff;
    guint timer;
    char *complaint;
} JoinTask;

void join_task_halt(JoinTask *task);
void join_task_free(gpointer data);
JoinTask *join_task_new(Joins *joins, const char *id);
JoinTask *join_task_for_config(Joins *joins, const char *configured);
/* Removes what is stored of aliases that the config no longer has. */
void join_task_forget_aliases(Joins *joins);

/* Whether the task's alias has yet to be looked up, and could turn out to stand for this room. */
gboolean join_task_may_name(const JoinTask *task, const MatrixRoom *room);
/* Keeps some of the members' servers, through which to get back in. */
void join_task_note_servers(JoinTask *task, const MatrixRoom *room);

/* A configured room is followed through its upgrades. */
const char *join_task_target(const JoinTask *task);
JoinTask *join_task_find(const Joins *joins, const char *id, gboolean configured);

/* In place of whatever was being done about the room. */
JoinTask *join_task_fresh(Joins *joins, const char *id);
void join_task_log_joined(const Joins *joins, const char *room);
void join_task_attempt(JoinTask *task);
void join_task_retry(JoinTask *task, const Reply *reply);
void join_task_leave(JoinTask *task);
