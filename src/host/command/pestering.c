#include "host/command/pestering.h"

#include "host/core/accounts.h"
#include "host/voice/announce.h"
#include "host/voice/invitation.h"
#include "host/voice/names.h"
#include "host/voice/whispers.h"
#include "store/blocks.h"
#include "store/places.h"

/* The second limit is for someone who has many accounts, or a nick in each of many rooms. */
static const struct {
    int from_one;
    int from_all;
    int64_t span;
} limits[] = {
    [NUDGE_CHALLENGE] = {3, 6, 6 * HOUR},
    [NUDGE_OFFER] = {6, 60, HOUR},
    [NUDGE_TALK] = {20, 60, HOUR},
};

const char *pestering_room_here(const Request *request)
{
    const char *room = whispers_room(request->core, request->place);

    return request->event->place.anonymous && room != NULL ? room : KNOWN_BY_ADDRESS;
}

/* Only a command tells whether its own room hides addresses. Any other room may, if its network has
 * to reach people through their rooms. */
static const char *room_of(const Request *request, const Place *place)
{
    if (place == NULL)
        return KNOWN_IN_SECRET;
    if (place->id == request->place->id)
        return pestering_room_here(request);

    const Chat *chat = accounts_find(request->core, place->account);
    const char *room = whispers_room(request->core, place);
    if (chat == NULL)
        return KNOWN_IN_SECRET;
    return room != NULL && chat->realm == NULL && chat->ops->whisper_place != NULL
               ? room
               : KNOWN_BY_ADDRESS;
}

static const char *room_between(const Request *request, const Place *one, const Place *other)
{
    const char *room = room_of(request, one);

    return g_str_equal(room, room_of(request, other)) ? room : KNOWN_IN_SECRET;
}

char *pestering_room_of_game(const Request *request, const Game *game)
{
    g_autoptr(Place) x = store_place_get(request->core->store, game->seats[SIDE_X].place);
    g_autoptr(Place) o = store_place_get(request->core->store, game->seats[SIDE_O].place);

    return g_strdup(room_between(request, x, o));
}

gboolean pestering_may_hide_addresses(const Request *request, const Place *place)
{
    return !g_str_equal(room_of(request, place), KNOWN_BY_ADDRESS);
}

gboolean pestering_bars_in(const Request *request, const char *room, int64_t player, int64_t other)
{
    g_auto(GStrv) rooms = store_block_rooms(request->core->store, player, other);

    return g_strv_contains((const char *const *)rooms, room);
}

/* A room that shows addresses also shows the blocks that were made by nick there. */
gboolean pestering_bars(const Request *request, int64_t player, int64_t other)
{
    const char *room = whispers_room(request->core, request->place);

    return pestering_bars_in(request, pestering_room_here(request), player, other) ||
           (room != NULL && pestering_bars_in(request, room, player, other));
}

gboolean pestering_stops_talk(const Request *request, int64_t player)
{
    return store_block_stops_talk(request->core->store, player, request->player,
                                  request->event->place.anonymous);
}

gboolean pestering_take_nudge(const Request *request, int64_t player, NudgeKind kind)
{
    Store *store = request->core->store;
    Nudge nudge = {player, request->player, kind, core_now(request->core)};
    NudgeCount count = store_nudges_before(store, &nudge, limits[kind].span);
    g_auto(GStrv) blocks = store_block_rooms(store, player, request->player);

    if ((kind == NUDGE_CHALLENGE && *blocks != NULL) || count.of_sender >= limits[kind].from_one ||
        count.of_all >= limits[kind].from_all)
        return FALSE;
    store_nudge_add(store, &nudge, request->event->sender.identities[0]);
    return TRUE;
}

void pestering_note_agreement(const Request *request, const Game *game)
{
    store_nudges_clear(request->core->store, game->seats[SIDE_X].player,
                       game->seats[SIDE_O].player);
}

/* With no `news`, the opponent is asked about the game's offer. */
static void reach_opponent(Request *request, const Game *game, Sentence news, Sentence answer)
{
    Side side = game_side_against(game, request->player);
    g_autoptr(GPtrArray) places = announce_places_of_side(request->core, game, side);
    gboolean told_here = FALSE;
    guint withheld = 0;

    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        if (place->direct &&
            !pestering_take_nudge(request, game->seats[side].player, NUDGE_OFFER)) {
            withheld++;
            continue;
        }
        if (news == SAY_NOTHING)
            invitation_ask_in(request->core, game, place);
        else
            announce_to_side_in(request->core, game, side, place, PHRASE(news, .game = game->id));
        told_here |= place->id == request->place->id;
    }
    if (withheld > 0 && withheld == places->len)
        request_reply(request, SAY_OPPONENT_NOT_TOLD, .game = game->id);
    else if (!told_here)
        request_reply(request, answer, .game = game->id);
}

void pestering_tell_opponent(Request *request, const Game *game, Sentence news, Sentence answer)
{
    reach_opponent(request, game, news, answer);
}

void pestering_ask_opponent(Request *request, const Game *game, Sentence answer)
{
    reach_opponent(request, game, SAY_NOTHING, answer);
}

static Acquaintance sender_as_acquaintance(const Request *request, const char *room,
                                           const char *name)
{
    return (Acquaintance){request->player, acquaintance_mark(request->event->sender.identities[0]),
                          g_strdup(room), g_strdup(name)};
}

void pestering_note_challenge(const Request *request, const Game *game, const char *room)
{
    g_autofree char *name = names_plain(request->core, game, game->challenger, request->place);
    g_auto(Acquaintance) sender = sender_as_acquaintance(request, room, name);
    gboolean is_aloud = !request->place->direct && !g_str_equal(room, KNOWN_IN_SECRET);

    store_acquaintance_add(request->core->store, game->seats[side_other(game->challenger)].player,
                           &sender, is_aloud ? request->place->id : 0, TRUE,
                           core_now(request->core));
}

void pestering_note_talk(const Request *request, int64_t player, const Place *place,
                         const char *name)
{
    g_auto(Acquaintance) sender =
        sender_as_acquaintance(request, room_between(request, request->place, place), name);

    store_acquaintance_add(request->core->store, player, &sender, place->direct ? 0 : place->id,
                           FALSE, core_now(request->core));
}
