#include "chat/matrix/timeline.h"

#include "chat/matrix/inbound.h"

static Json *events_of(Json *part, const char *name)
{
    return value_array(value_object(part, name), "events");
}

/* Whether the event gives the bot a membership that it did not have: a new name is a "join" too. */
static gboolean makes_us(const MatrixAccount *account, Json *event, const char *membership)
{
    return value_is(event, "type", "m.room.member") &&
           value_is(event, "state_key", account->api.options.user) &&
           value_is(value_object(event, "content"), "membership", membership) &&
           !value_is(value_object(value_object(event, "unsigned"), "prev_content"), "membership",
                     membership);
}

/* The index after the last such event, or 0. */
static gsize after_last(const MatrixAccount *account, Json *events, const char *membership)
{
    gsize count = value_length(events);

    while (count > 0 && !makes_us(account, value_at(events, count - 1), membership))
        count--;
    return count;
}

gboolean timeline_has_gap(const MatrixAccount *account, Json *part)
{
    Json *timeline = value_object(part, "timeline");

    return value_is_true(timeline, "limited") && value_text(timeline, "prev_batch") != NULL &&
           after_last(account, events_of(part, "timeline"), "join") == 0;
}

static void note_tombstone(MatrixAccount *account, MatrixRoom *room, Json *events)
{
    for (gsize i = 0; i < value_length(events) && room->successor == NULL; i++) {
        Json *event = value_at(events, i);
        const char *sender = value_text(event, "sender");
        if (!value_is(event, "type", "m.room.tombstone") || sender == NULL)
            continue;
        rooms_apply(&account->rooms, room, event);
        if (room->successor != NULL)
            joins_upgraded(account->joins, room, matrix_server_of(sender));
    }
}

void timeline_note_tombstone(MatrixAccount *account, const char *id, Json *part)
{
    MatrixRoom *room = rooms_add(&account->rooms, id);

    note_tombstone(account, room, events_of(part, "state"));
    note_tombstone(account, room, events_of(part, "timeline"));
}

/* History before the join is not ours. But whoever opens a direct chat writes at once, so there it
 * is the invitation that counts. */
static gsize first_of_ours(const MatrixAccount *account, const MatrixRoom *room, Json *events)
{
    gsize joined = after_last(account, events, "join");
    gsize invited = after_last(account, events, "invite");

    return room->direct && invited > 0 && invited < joined ? invited : joined;
}

/* Returns whether somebody who could read the room may no longer. */
static gboolean take_events(MatrixAccount *account, MatrixRoom *room, Json *part, gboolean live)
{
    Json *state = events_of(part, "state");
    Json *recent = events_of(part, "timeline");
    Json *gap = value_array(part, TIMELINE_GAP);
    g_autoptr(Json) events = gap != NULL ? json_object_get(gap) : json_object_new_array();
    gsize gap_length = value_length(gap);
    /* Someone may have left and come back within a gap. */
    gboolean lost_a_reader = value_is_true(value_object(part, "timeline"), "limited");

    for (gsize i = 0; i < value_length(state); i++)
        lost_a_reader |= rooms_apply(&account->rooms, room, value_at(state, i));
    for (gsize i = 0; i < value_length(recent); i++)
        json_object_array_add(events, json_object_get(value_at(recent, i)));

    gsize first = live ? first_of_ours(account, room, events) : G_MAXSIZE;
    for (gsize i = 0; i < value_length(events); i++) {
        /* The state already has what changed in the gap. */
        if (i >= gap_length)
            lost_a_reader |= rooms_apply(&account->rooms, room, value_at(events, i));
        if (i >= first)
            inbound_event(account, room, value_at(events, i));
    }
    return lost_a_reader;
}

void timeline_take(MatrixAccount *account, const char *id, Json *part, gboolean live)
{
    MatrixRoom *room = rooms_add(&account->rooms, id);

    if (!room->joined)
        joins_entered(account->joins, room);
    if (take_events(account, room, part, live) && account->e2ee != NULL)
        e2ee_rotate(account->e2ee, id);
    joins_review(account->joins, room);
    api_wake(&account->api);
}

/* Moves made before a kick count. Their boards wait for the bot's return. */
void timeline_take_left(MatrixAccount *account, const char *id, Json *part, gboolean live)
{
    MatrixRoom *room = rooms_add(&account->rooms, id);

    take_events(account, room, part, live);
    if (account->e2ee != NULL)
        e2ee_rotate(account->e2ee, id);
    joins_left(account->joins, room, after_last(account, events_of(part, "timeline"), "ban") > 0);
}
