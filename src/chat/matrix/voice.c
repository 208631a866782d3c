#include "chat/matrix/voice.h"

#include <string.h>

#include "base/log.h"
#include "chat/matrix/inbound.h"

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

gboolean voice_apply(Rooms *rooms, MatrixRoom *room, Json *event)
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

void voice_review(Rooms *rooms, MatrixRoom *room)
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

void voice_note_removal(Rooms *rooms, const MatrixRoom *room, Json *event)
{
    blame_sender(rooms, room, event);
}
