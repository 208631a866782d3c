#include "chat/matrix/timeline.h"

#include "chat/matrix/inbound.h"
#include "chat/matrix/mutes.h"

static Json *events_of(Json *part, const char *name)
{
    return value_array(value_object(part, name), "events");
}

static gboolean is_about_us(const MatrixAccount *account, Json *event)
{
    return value_is(event, "type", "m.room.member") &&
           value_is(event, "state_key", account->api.options.user);
}

static gboolean gives(Json *event, const char *membership)
{
    return value_is(value_object(event, "content"), "membership", membership);
}

static gboolean follows(Json *event, const char *membership)
{
    return value_is(value_object(value_object(event, "unsigned"), "prev_content"), "membership",
                    membership);
}

/* Whether the event gives the bot a membership that it did not have: a new name is a "join" too. */
static gboolean makes_us(const MatrixAccount *account, Json *event, const char *membership)
{
    return is_about_us(account, event) && gives(event, membership) && !follows(event, membership);
}

/* The index after the last such event among the first `count`, or 0. */
static gsize after_last(const MatrixAccount *account, Json *events, gsize count,
                        const char *membership)
{
    while (count > 0 && !makes_us(account, value_at(events, count - 1), membership))
        count--;
    return count;
}

/* The index after the event that ended the bot's last stay; 0 if it was only ever invited. */
static gsize after_stay(const MatrixAccount *account, Json *events)
{
    for (gsize count = value_length(events); count > 0; count--) {
        Json *event = value_at(events, count - 1);
        if (is_about_us(account, event) && follows(event, "join") && !gives(event, "join"))
            return count;
    }
    return 0;
}

static gboolean timeline_makes_us(const MatrixAccount *account, Json *part, const char *membership)
{
    Json *events = events_of(part, "timeline");

    return after_last(account, events, value_length(events), membership) > 0;
}

gboolean timeline_has_gap(const MatrixAccount *account, Json *part)
{
    Json *timeline = value_object(part, "timeline");

    return value_is_true(timeline, "limited") && value_text(timeline, "prev_batch") != NULL &&
           !timeline_makes_us(account, part, "join");
}

/* The last one in `events`, or else `found`. */
static Json *find_tombstone(Json *events, Json *found)
{
    for (gsize i = 0; i < value_length(events); i++) {
        Json *event = value_at(events, i);
        if (value_is(event, "type", "m.room.tombstone") && value_is(event, "state_key", "") &&
            matrix_is_user_id(value_text(event, "sender")))
            found = event;
    }
    return found;
}

/* Returns the sender of a tombstone that is news, or NULL. */
static const char *take_tombstone(MatrixAccount *account, MatrixRoom *room, Json *part)
{
    Json *event =
        find_tombstone(events_of(part, "timeline"), find_tombstone(events_of(part, "state"), NULL));
    const char *successor = value_text(value_object(event, "content"), "replacement_room");

    return rooms_set_successor(&account->rooms, room, successor) ? value_text(event, "sender")
                                                                 : NULL;
}

void timeline_note_tombstone(MatrixAccount *account, const char *id, Json *part)
{
    MatrixRoom *room = rooms_add(&account->rooms, id);
    const char *sender = take_tombstone(account, room, part);

    if (sender != NULL)
        joins_upgraded(account->joins, room, matrix_server_of(sender));
}

/* History before the join is not ours. But whoever opens a direct chat writes at once, so there it
 * is the invitation that counts. */
static gsize first_of_ours(const MatrixAccount *account, const MatrixRoom *room, Json *events,
                           gsize end)
{
    gsize joined = after_last(account, events, end, "join");
    gsize invited = after_last(account, events, end, "invite");

    return room->direct && invited > 0 && invited < joined ? invited : joined;
}

/* Whether the event brings the bot into a room that is new to it, or a person into a direct chat.
 * Whoever comes back has been there before. */
static gboolean is_arrival(const MatrixAccount *account, const MatrixRoom *room, Json *event)
{
    if (!value_is(event, "type", "m.room.member") || !gives(event, "join") ||
        follows(event, "join") || follows(event, "leave"))
        return FALSE;
    return is_about_us(account, event) ? room->just_joined : rooms_is_direct(&account->rooms, room);
}

/* The index of the event before which the host is to hear of an arrival: the first message that it
 * gets, or else `end`. -1 if there is none to report. */
static gssize find_arrival(const MatrixAccount *account, const MatrixRoom *room, Json *events,
                           gsize first, gsize end)
{
    /* The bot's own join may be the last event that is not ours. */
    gsize at = first > 0 ? first - 1 : 0;

    while (at < end && !is_arrival(account, room, value_at(events, at)))
        at++;
    if (at >= end)
        return -1;
    if (is_about_us(account, value_at(events, at)))
        at = first;
    while (at < end && value_text(value_at(events, at), "state_key") != NULL)
        at++;
    return (gssize)at;
}

/* Returns whether somebody who could read the room may no longer. */
static gboolean take_events(MatrixAccount *account, MatrixRoom *room, Json *part, gboolean live,
                            gboolean left)
{
    Json *state = events_of(part, "state");
    Json *recent = events_of(part, "timeline");
    Json *gap = value_array(part, TIMELINE_GAP);
    g_autoptr(Json) events = gap != NULL ? json_object_get(gap) : json_object_new_array();
    gsize gap_length = value_length(gap);
    /* Someone may have left and come back within a gap. */
    gboolean lost_a_reader = value_is_true(value_object(part, "timeline"), "limited");

    lost_a_reader |= mutes_apply_state(&account->rooms, room, state);
    for (gsize i = 0; i < value_length(recent); i++)
        json_object_array_add(events, json_object_get(value_at(recent, i)));

    gsize end = left ? after_stay(account, events) : value_length(events);
    gsize first = live ? first_of_ours(account, room, events, end) : end;
    gssize arrival = live && !left ? find_arrival(account, room, events, first, end) : -1;
    room->just_joined = FALSE;
    for (gsize i = 0; i < end; i++) {
        if (arrival == (gssize)i)
            inbound_arrival(account, room);
        /* The state already has what changed in the gap. */
        if (i >= gap_length)
            lost_a_reader |= mutes_apply(&account->rooms, room, value_at(events, i));
        if (i >= first && (!room->on_trial || rooms_is_heir(&account->rooms, room)))
            inbound_event(account, room, value_at(events, i));
    }
    if (arrival == (gssize)end)
        inbound_arrival(account, room);
    if (!left)
        mutes_review(&account->rooms, room);
    else if (end > 0)
        mutes_note_removal(&account->rooms, room, value_at(events, end - 1));
    return lost_a_reader;
}

void timeline_take(MatrixAccount *account, const char *id, Json *part, gboolean live)
{
    MatrixRoom *room = rooms_add(&account->rooms, id);

    if (take_events(account, room, part, live, FALSE) && account->e2ee != NULL)
        e2ee_rotate(account->e2ee, id);
    chat_wake(&account->api.context);
}

/* Moves made before a kick count. Their boards wait for the bot's return. */
void timeline_take_left(MatrixAccount *account, const char *id, Json *part, gboolean live)
{
    MatrixRoom *room = rooms_add(&account->rooms, id);

    if (after_stay(account, events_of(part, "timeline")) > 0)
        take_tombstone(account, room, part);
    take_events(account, room, part, live, TRUE);
    if (account->e2ee != NULL)
        e2ee_rotate(account->e2ee, id);
    joins_left(account->joins, room, timeline_makes_us(account, part, "ban"));
}
