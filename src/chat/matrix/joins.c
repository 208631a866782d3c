#include "chat/matrix/joins.h"

#include <string.h>

#include "base/log.h"
#include "chat/matrix/join_task.h"

#define FULL "the bot is in 5000 rooms, which is the limit"

enum {
    ROOMS_MAX = 5000,
    KICKED_WAIT_MS = 2500,
};

static void want(Joins *joins, MatrixRoom *room, const char *via)
{
    g_free(room->wanted_via);
    room->wanted_via = g_strdup(via);
    rooms_save(joins->rooms, room);
    join_task_attempt(join_task_fresh(joins, room->id));
}

Joins *joins_new(Rooms *rooms)
{
    Joins *joins = g_new(Joins, 1);

    *joins = (Joins){rooms, rooms->api, g_ptr_array_new_with_free_func(join_task_free), FALSE};
    return joins;
}

void joins_free(Joins *joins)
{
    g_ptr_array_unref(joins->tasks);
    g_free(joins);
}

static JoinTask *find_configured(const Joins *joins, const char *address)
{
    for (guint i = 0; i < joins->tasks->len; i++) {
        JoinTask *task = joins->tasks->pdata[i];
        if (g_strcmp0(task->configured, address) == 0)
            return task;
    }
    return NULL;
}

static void quit(Joins *joins, MatrixRoom *room)
{
    log_info("[%s] leaving %s", joins->api->options.title, room->id);
    room->leaving = TRUE;
    join_task_leave(join_task_fresh(joins, room->id));
}

static gboolean is_dropped(const JoinTask *task)
{
    return task->configured != NULL &&
           !g_strv_contains((const char *const *)task->joins->api->options.rooms, task->configured);
}

void joins_reconfigure(Joins *joins)
{
    for (guint i = joins->tasks->len; i-- > 0;) {
        const JoinTask *task = joins->tasks->pdata[i];
        if (!is_dropped(task))
            continue;

        MatrixRoom *room = rooms_find(joins->rooms, join_task_target(task));
        if (room != NULL)
            room->dropped = TRUE;
        g_ptr_array_remove_index(joins->tasks, i);
    }
    for (char **address = joins->api->options.rooms; joins->started && *address != NULL;
         address++) {
        if (find_configured(joins, *address) == NULL)
            join_task_attempt(join_task_for_config(joins, *address));
    }
    join_task_forget_aliases(joins);
}

ChatLeaving joins_quit(Joins *joins, const char *name)
{
    JoinTask *configured = find_configured(joins, name);
    MatrixRoom *room = configured != NULL ? rooms_find(joins->rooms, join_task_target(configured))
                                          : rooms_at(joins->rooms, name);

    if (room == NULL || !room->joined)
        return CHAT_WAS_NOT_THERE;

    ChatLeaving leaving = CHAT_LEFT;
    while ((configured = join_task_find(joins, room->id, TRUE)) != NULL) {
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
        if (room->wanted_via != NULL && join_task_find(joins, room->id, FALSE) == NULL)
            join_task_attempt(join_task_new(joins, room->id));
    }
    joins->started = TRUE;
    joins_reconfigure(joins);
}

/* Rooms that are remembered only for their upgrades do not count. */
gboolean joins_is_full(const Joins *joins)
{
    g_autoptr(GList) rooms = g_hash_table_get_values(joins->rooms->by_id);
    int count = 0;

    for (GList *link = rooms; link != NULL; link = link->next) {
        const MatrixRoom *room = link->data;
        count += (room->joined || room->wanted_via != NULL) && !room->leaving;
    }
    return count >= ROOMS_MAX;
}

static gboolean awaits_successor(gpointer key G_GNUC_UNUSED, gpointer value, gpointer id)
{
    const MatrixRoom *room = value;

    return room->joined && rooms_is_replaced(room) && strcmp(room->successor, id) == 0;
}

static gboolean may_be_configured(const Joins *joins, const MatrixRoom *room)
{
    for (guint i = 0; i < joins->tasks->len; i++) {
        if (join_task_may_name(joins->tasks->pdata[i], room))
            return TRUE;
    }
    return join_task_find(joins, room->id, TRUE) != NULL;
}

/* The places that invitations_judge() may count and give up, but for the one with this id. */
static GPtrArray *invited_places(const Joins *joins, const char *id)
{
    GPtrArray *places = g_ptr_array_new();
    GHashTableIter iter;
    gpointer value;

    g_hash_table_iter_init(&iter, joins->rooms->by_id);
    while (g_hash_table_iter_next(&iter, NULL, &value)) {
        const MatrixRoom *room = value;
        const char *place = rooms_place_of(joins->rooms, room);
        if ((!room->joined && room->wanted_via == NULL) || room->leaving ||
            rooms_at(joins->rooms, place) != room || strcmp(room->id, id) == 0)
            continue;
        if (invitations_has(joins->rooms->invitations, place)
                ? join_task_find(joins, room->id, TRUE) == NULL
                : !may_be_configured(joins, room))
            g_ptr_array_add(places, (gpointer)place);
    }
    return places;
}

static void decline(Joins *joins, const char *id, const char *reason)
{
    JoinTask *task = join_task_fresh(joins, id);

    task->reason = reason;
    join_task_leave(task);
}

/* Returns whether the bot is to join, for which it may be leaving another room. */
static gboolean admit(Joins *joins, const char *id, const char *inviter, gboolean direct)
{
    const MatrixRoom *known = rooms_find(joins->rooms, id);
    g_autoptr(GPtrArray) places = invited_places(joins, id);
    InvitationVerdict verdict = invitations_judge(
        joins->rooms->invitations,
        &(Invitation){.place = known != NULL ? rooms_place_of(joins->rooms, known) : id,
                      .inviter = inviter,
                      .direct = direct,
                      .rooms = places,
                      .is_full = joins_is_full(joins)});

    if (verdict.leave != NULL)
        quit(joins, rooms_at(joins->rooms, verdict.leave));
    if (verdict.is_news)
        log_info("[%s] declined an invitation to %s by %s: \"%s\"", joins->api->options.title, id,
                 inviter, verdict.refusal);
    if (verdict.refusal != NULL)
        decline(joins, id, verdict.refusal);
    return verdict.refusal == NULL;
}

void joins_invited(Joins *joins, const char *id, Json *events)
{
    const MatrixOptions *options = &joins->api->options;
    Json *invitation = NULL;

    for (gsize i = 0; i < value_length(events); i++) {
        if (value_is(value_at(events, i), "type", "m.room.member") &&
            value_is(value_at(events, i), "state_key", options->user))
            invitation = value_at(events, i);
    }

    const char *inviter = value_text(invitation, "sender");
    if (!matrix_is_user_id(inviter))
        return;

    gboolean configured = join_task_find(joins, id, TRUE) != NULL;
    gboolean direct = value_is_true(value_object(invitation, "content"), "is_direct");
    gboolean welcome = configured || chat_allows(&joins->api->context, inviter);
    /* A successor goes on with a room that the bot has already, so it is in nobody's share. */
    gboolean succeeds =
        g_hash_table_find(joins->rooms->by_id, awaits_successor, (gpointer)id) != NULL;
    if (!configured && (succeeds ? joins_is_full(joins) : !welcome)) {
        log_info("[%s] declined an invitation to %s by %s: %s", options->title, id, inviter,
                 succeeds ? FULL : "not in allow");
        decline(joins, id, NULL);
        return;
    }
    if (!configured && !succeeds && !admit(joins, id, inviter, direct))
        return;

    MatrixRoom *room = rooms_add(joins->rooms, id);
    log_info("[%s] invited to %s by %s", options->title, id, inviter);
    /* After a kick and a new invitation, a sync shows only the latter. */
    room->joined = room->leaving = FALSE;
    room->on_trial = !welcome;
    rooms_forget_state(room);
    room->direct = direct;
    rooms_revive(joins->rooms, room);
    want(joins, room, matrix_server_of(inviter));
}

void joins_entered(Joins *joins, MatrixRoom *room, gboolean is_first_sync)
{
    if (room->joined)
        return;

    JoinTask *configured = join_task_find(joins, room->id, TRUE);
    room->joined = TRUE;
    /* The first sync after a start may repeat a join that an earlier run has seen. */
    room->just_joined = room->wanted_via != NULL || !is_first_sync;
    if (room->wanted_via != NULL || configured != NULL)
        join_task_log_joined(joins, configured != NULL ? configured->configured : room->id);
    if (room->wanted_via != NULL) {
        g_clear_pointer(&room->wanted_via, g_free);
        rooms_save(joins->rooms, room);
    }
    g_ptr_array_remove(joins->tasks, join_task_find(joins, room->id, FALSE));
    if (configured != NULL) {
        configured->returning = FALSE;
        join_task_halt(configured);
    }
}

static const JoinTask *configured_at(const Joins *joins, const char *place)
{
    const MatrixRoom *room = rooms_at(joins->rooms, place);

    return join_task_find(joins, room != NULL ? room->id : place, TRUE);
}

gboolean joins_is_configured(const Joins *joins, const char *place)
{
    return configured_at(joins, place) != NULL;
}

gboolean joins_is_returning(const Joins *joins, const char *place)
{
    const JoinTask *configured = configured_at(joins, place);

    return configured != NULL && configured->returning;
}

void joins_upgraded(Joins *joins, const MatrixRoom *room, const char *via)
{
    const char *title = joins->api->options.title;
    MatrixRoom *next = rooms_find(joins->rooms, room->successor);

    log_info("[%s] %s was upgraded to %s; if that is private, the bot must be invited", title,
             room->id, room->successor);
    if (next != NULL && (next->joined || next->wanted_via != NULL))
        return;
    if (joins_is_full(joins)) {
        log_info("[%s] not joining %s: " FULL, title, room->successor);
        return;
    }
    next = rooms_add(joins->rooms, room->successor);
    next->on_trial = TRUE;
    want(joins, next, via);
}

void joins_left(Joins *joins, MatrixRoom *room, gboolean banned)
{
    JoinTask *configured = join_task_find(joins, room->id, TRUE);
    gboolean returns = configured != NULL && !banned;

    if (room->joined)
        log_info("[%s] out of %s; %s", joins->api->options.title, room->id,
                 returns ? "the bot will rejoin; ban it or change rooms to keep it out"
                         : "an invitation brings the bot back, and its games are kept");
    g_ptr_array_remove(joins->tasks, join_task_find(joins, room->id, FALSE));
    if (returns)
        join_task_note_servers(configured, room);
    rooms_mark_left(joins->rooms, room);
    if (configured != NULL)
        configured->returning = returns;
    if (returns) {
        configured->backoff.last_ms = MAX(configured->backoff.last_ms, KICKED_WAIT_MS);
        join_task_retry(configured, NULL);
    }
}

static void review(Joins *joins, MatrixRoom *room)
{
    const MatrixRoom *next = rooms_find(joins->rooms, room->successor);

    if (next != NULL && next->joined && next->has_state)
        rooms_revive(joins->rooms, room);
    /* In a chat that the bot is opening, the invitation may be a sync behind. */
    if (!room->joined || room->leaving || (room->opened_as != NULL && !room->had_guest))
        return;
    /* The config may have it still, under another address. */
    room->dropped = room->dropped && join_task_find(joins, room->id, TRUE) == NULL;
    if (room->dropped && !may_be_configured(joins, room)) {
        quit(joins, room);
        return;
    }
    if (!room->has_state)
        return;
    if (room->on_trial &&
        (rooms_is_heir(joins->rooms, room) || join_task_find(joins, room->id, TRUE) != NULL)) {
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
    join_task_leave(join_task_fresh(joins, room->id));
}

void joins_review(Joins *joins)
{
    GHashTableIter iter;
    gpointer room;

    g_hash_table_iter_init(&iter, joins->rooms->by_id);
    while (g_hash_table_iter_next(&iter, NULL, &room))
        review(joins, room);
}
