#include "host/voice/bans.h"

#include "host/core/place_settings.h"
#include "host/core/players.h"
#include "host/voice/announce.h"
#include "store/follows.h"
#include "store/places.h"

/* The opponent is told in the room only if they have to do something to get their board. */
static void withdraw_from(Core *core, const Game *game, Side opponent, const Place *room)
{
    store_follow_set_boards(core->store, game->id, room->id, BOARDS_NONE);
    if (game->status != GAME_RUNNING)
        return;

    Sentence way = announce_in_private(core, game, opponent, room);
    if (way != SAY_PLAY_BY_INVITATION && way != SAY_PLAY_ON_REQUEST)
        return;

    g_autofree char *directions = lang_text(place_audience(core, room), way);
    announce_to_side_in(core, game, opponent, room,
                        PHRASE(SAY_OPPONENT_BANNED, .game = game->id, .text = directions));
}

void bans_apply(Core *core, const Game *game, int64_t player, const Place *from)
{
    if (game->home == from->id && game->seats[SIDE_X].place == from->id &&
        game->seats[SIDE_O].place == from->id)
        return;

    g_autoptr(GPtrArray) places = store_places_following(core->store, game->id);
    for (guint i = 0; i < places->len; i++) {
        const Place *room = places->pdata[i];
        gboolean is_played_there = room->id == game->home ||
                                   room->id == game->seats[SIDE_X].place ||
                                   room->id == game->seats[SIDE_O].place;
        if (is_played_there && room->id != from->id && room->boards != BOARDS_NONE &&
            players_is_banned(core, player, room))
            withdraw_from(core, game, game_side_against(game, player), room);
    }
}
