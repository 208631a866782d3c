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
    gboolean leaving;
    const char *reason; /* For leaving, which the room is shown; or NULL. Static. */
    gboolean returning; /* To a configured room, after a kick. */
    Strikes strikes;
    Backoff backoff;
    guint timer;
    char *complaint;
} JoinTask;

void join_task_halt(JoinTask *task);
void join_task_free(gpointer data);
JoinTask *join_task_new(Joins *joins, const char *id);

/* A configured room is followed through its upgrades. */
const char *join_task_target(const JoinTask *task);
JoinTask *join_task_find(const Joins *joins, const char *id, gboolean configured);

/* In place of whatever was being done about the room. */
JoinTask *join_task_fresh(Joins *joins, const char *id);
void join_task_log_joined(const Joins *joins, const char *room);
void join_task_attempt(JoinTask *task);
void join_task_retry(JoinTask *task, const Reply *reply);
void join_task_leave(JoinTask *task);
