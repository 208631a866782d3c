#include "chat/matrix/mutes.h"

#include <string.h>

#include "base/log.h"
#include "chat/matrix/inbound.h"

#define POWER_LEVELS "m.room.power_levels"

static void blame_sender(Rooms *rooms, const MatrixRoom *room, Json *event)
{
    const char *sender = value_text(event, "sender");

    /* An upgrade mutes everyone in the old room, but the place goes on in the new one. */
    if (!matrix_is_user_id(sender) || strcmp(sender, rooms->api->options.user) == 0 ||
        rooms_is_replaced(room))
        return;

    g_autofree char *identity = g_strconcat(MATRIX_IDENTITY_PREFIX, sender, NULL);
    silencers_note(rooms->silencers, rooms_place_of(rooms, room), identity);
}

static gboolean apply(Rooms *rooms, MatrixRoom *room, Json *event)
{
    gboolean could_post = rooms_may_post(rooms, room);
    gboolean lost_a_member = rooms_apply(rooms, room, event);
    gboolean may_post = rooms_may_post(rooms, room);

    if (could_post && !may_post)
        blame_sender(rooms, room, event);
    else if (may_post && !could_post && !rooms_is_replaced(room))
        silencers_clear(rooms->silencers, rooms_place_of(rooms, room));
    return lost_a_member;
}

static gboolean is_power_levels(Json *event)
{
    return value_is(event, "type", POWER_LEVELS) && value_is(event, "state_key", "");
}

gboolean mutes_apply(Rooms *rooms, MatrixRoom *room, Json *event)
{
    /* An answer that is on its way could be older than this. */
    if (is_power_levels(event))
        api_cancel(rooms->api, room);
    return apply(rooms, room, event);
}

static void on_power_levels(void *data, const Reply *reply)
{
    MatrixRoom *room = data;

    if (!reply->ok || !room->joined)
        return;

    g_autoptr(Json) event = OBJECT("type", STRING(POWER_LEVELS), "state_key", STRING(""), "content",
                                   json_object_get(reply->body));
    apply(room->asker, room, event);
    mutes_review(room->asker, room);
    chat_wake(&room->asker->api->context);
}

/* When a message crosses a change of the power levels, Synapse gives the old levels as the state
 * before that message, and does not correct them afterwards. So the server is asked which hold. */
gboolean mutes_apply_state(Rooms *rooms, MatrixRoom *room, Json *events)
{
    gboolean had_levels = room->power != NULL;
    gboolean has_new_levels = FALSE;
    gboolean lost_a_member = FALSE;

    for (gsize i = 0; i < value_length(events); i++) {
        has_new_levels |= is_power_levels(value_at(events, i));
        lost_a_member |= mutes_apply(rooms, room, value_at(events, i));
    }
    if (had_levels && has_new_levels) {
        room->asker = rooms;
        api_call(rooms->api, "GET", api_path("/rooms/%s/state/" POWER_LEVELS, room->id), NULL,
                 on_power_levels, room);
    }
    return lost_a_member;
}

void mutes_review(Rooms *rooms, MatrixRoom *room)
{
    const char *title = rooms->api->options.title;
    gboolean may_post = rooms_may_post(rooms, room);

    if (!room->has_state || rooms_is_replaced(room))
        return;
    if (may_post)
        silencers_clear(rooms->silencers, rooms_place_of(rooms, room));
    if (rooms_is_direct(rooms, room) || room->mute_logged == !may_post)
        return;
    room->mute_logged = !may_post;
    if (may_post)
        log_info("[%s] %s: the bot may speak there again", title, room->id);
    else
        log_warning("[%s] %s: the bot may not speak there, so its messages wait; raise its power "
                    "level",
                    title, room->id);
}

void mutes_note_removal(Rooms *rooms, const MatrixRoom *room, Json *event)
{
    blame_sender(rooms, room, event);
}
