#include "host/voice/private_play.h"

#include "host/core/accounts.h"
#include "host/voice/whispers.h"
#include "store/follows.h"
#include "store/places.h"

static ChatDirectState state_of(Core *core, const Place *place, const Place *room)
{
    Chat *chat = accounts_find(core, place->account);

    return chat != NULL && chat->ops->direct_state != NULL
               ? chat->ops->direct_state(chat, place->address, room->address)
               : CHAT_DIRECT_OPEN;
}

/* The side's stand-in among the game's followers, fit or not; or NULL. */
static Place *stand_in_among(const GPtrArray *places, const Game *game, Side side,
                             const Place *room)
{
    for (guint i = 0; i < places->len; i++) {
        Place *place = places->pdata[i];
        if (place->stands_in && game_identity_in(game, side, place) != NULL &&
            g_str_equal(place->account, room->account))
            return place;
    }
    return NULL;
}

Place *private_play_find(Core *core, const Game *game, Side side, const Place *room)
{
    g_autoptr(GPtrArray) places = store_places_following(core->store, game->id);
    Place *place = stand_in_among(places, game, side, room);
    guint index = 0;

    if (place == NULL || state_of(core, place, room) == CHAT_DIRECT_UNFIT)
        return NULL;
    place->secret = private_play_is_secret(core, game, place);
    g_ptr_array_find(places, place, &index);
    return g_ptr_array_steal_index(places, index);
}

/* A new chat speaks and shows boards as the room does. It needs no welcome, since it begins with
 * the game. */
static Place *open_direct_chat(Core *core, Chat *chat, int64_t player, const char *identity,
                               const Place *room)
{
    g_autofree char *address = chat->ops->open_direct != NULL
                                   ? chat->ops->open_direct(chat, room->address, identity)
                                   : NULL;
    if (address == NULL)
        return NULL;

    Place *place = store_place_find(core->store, room->account, address, TRUE);
    if (place->id == 0) {
        place->style = g_strdup(room->style);
        place->language = g_strdup(room->language);
        place->buttons = room->buttons;
        place->told |= TOLD_WELCOME;
    }
    g_free(place->identity);
    place->identity = g_strdup(identity);
    place->player = player;
    place->direct = TRUE;
    place->erasing = FALSE;
    store_place_save(core->store, place);
    return place;
}

/* A direct chat that the player already has comes before a whisper, which reaches them only while
 * they are in the room. */
Place *private_play_reach(Core *core, int64_t player, const char *identity, const Place *room)
{
    Chat *chat = chat_is_relayed(identity) ? NULL : accounts_find(core, room->account);
    Place *direct = chat != NULL ? open_direct_chat(core, chat, player, identity, room) : NULL;

    if (direct != NULL || chat == NULL || chat->ops->whisper_place == NULL)
        return direct;

    g_autoptr(Place) own = store_place_of_player(core->store, room->account, player);
    if (own != NULL && (own->room == NULL || chat->realm != NULL))
        return g_steal_pointer(&own);
    return whispers_open(core, room, player, identity);
}

Place *private_play_open(Core *core, const Game *game, Side side, const Place *room)
{
    const Seat *seat = &game->seats[side];
    Place *found = private_play_find(core, game, side, room);
    g_autoptr(Place) place =
        found == NULL ? private_play_reach(core, seat->player, seat->identity, room) : NULL;

    if (place == NULL)
        return found;

    g_autoptr(GPtrArray) places = store_places_following(core->store, game->id);
    const Place *unfit = stand_in_among(places, game, side, room);
    if (unfit != NULL)
        store_unfollow(core->store, game->id, unfit->id);
    store_follow_as_stand_in(core->store, game, place);
    return private_play_find(core, game, side, room);
}

gboolean private_play_is_secret(Core *core, const Game *game, const Place *place)
{
    const int64_t played_in[] = {game->home, game->seats[SIDE_X].place, game->seats[SIDE_O].place};
    Chat *chat = accounts_find(core, place->account);

    if ((!place->stands_in && place->room == NULL) || chat == NULL ||
        chat->ops->is_encrypted == NULL)
        return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(played_in); i++) {
        g_autoptr(Place) room = store_place_get(core->store, played_in[i]);
        if (room != NULL && !room->direct && g_str_equal(room->account, place->account) &&
            chat->ops->is_encrypted(chat, room->address))
            return TRUE;
    }
    return FALSE;
}

/* Returns whether it opened any. */
static gboolean open_missing(Core *core, const Game *game, const GPtrArray *places)
{
    gboolean any = FALSE;

    for (guint i = 0; i < places->len && game->status == GAME_RUNNING; i++) {
        const Place *room = places->pdata[i];
        for (Side side = SIDE_X; side <= SIDE_O && room->boards == BOARDS_RESULTS; side++) {
            if (game_identity_in(game, side, room) == NULL ||
                stand_in_among(places, game, side, room) != NULL)
                continue;

            g_autoptr(Place) opened = private_play_open(core, game, side, room);
            any |= opened != NULL;
        }
    }
    return any;
}

static gboolean is_unfit(Core *core, const Game *game, const Place *stand_in)
{
    int64_t seated = game->seats[game_side_of(game, stand_in->player)].place;
    g_autoptr(Place) room = store_place_get(core->store, seated != 0 ? seated : game->home);

    return room != NULL && state_of(core, stand_in, room) == CHAT_DIRECT_UNFIT;
}

GPtrArray *private_play_followers(Core *core, const Game *game)
{
    GPtrArray *places = store_places_following(core->store, game->id);

    if (open_missing(core, game, places)) {
        g_ptr_array_unref(places);
        places = store_places_following(core->store, game->id);
    }
    for (guint i = places->len; i-- > 0;) {
        Place *place = places->pdata[i];
        place->secret = private_play_is_secret(core, game, place);
        if (place->stands_in && is_unfit(core, game, place))
            g_ptr_array_remove_index(places, i);
    }
    return places;
}

Sentence private_play_directions(Core *core, const Place *stand_in, const Place *room)
{
    const Chat *chat = accounts_find(core, room->account);

    if (stand_in == NULL)
        return SAY_PLAY_ON_REQUEST;
    if (stand_in->room != NULL)
        return chat != NULL && chat->realm != NULL ? SAY_PLAY_BY_PRIVATE_MESSAGE
                                                   : SAY_PLAY_IN_WHISPERS;
    return state_of(core, stand_in, room) == CHAT_DIRECT_INVITED ? SAY_PLAY_BY_INVITATION
                                                                 : SAY_PLAY_IN_DIRECT_CHAT;
}
