/* The end command: a moderator's say over the games of a room. */
#include "base/text.h"
#include "host/club/referee.h"
#include "host/command/handlers.h"
#include "host/command/pick_game.h"
#include "host/voice/announce.h"
#include "host/voice/private_play.h"
#include "host/voice/say.h"
#include "store/follows.h"

/* The sender may hold a seat under an identity that the network has since lost track of. */
static gboolean is_senders_by_name(const Request *request, const Game *game)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const Seat *seat = &game->seats[side];
        if (request->event->sender.fleeting && seat->label != NULL &&
            text_is_alike(seat->label, request->event->sender.name))
            return TRUE;
    }
    return FALSE;
}

/* Whether the sender is not, as far as the bot can tell, a player with a rating or a point at
 * stake. Refuses if they are, or if the room hides that. */
static gboolean is_impartial(Request *request, const Game *game)
{
    if (!game_stakes_ratings(game) && game->tournament == 0)
        return TRUE;
    if (game_seats(game, request->player) || is_senders_by_name(request, game))
        request_refuse(
            request, game->tournament != 0 ? SAY_NO_CANCELLING_IN_TOURNAMENT : SAY_OWN_GAME_TO_END,
            .game = game->id);
    else if (game_stakes_ratings(game) && game->home == request->place->id &&
             request_hides_addresses(request) && pick_is_played_from_a_direct_chat(game, request))
        request_refuse(request, SAY_MAY_BE_OWN_GAME, .game = game->id);
    return !request->refused;
}

static void end_here(Request *request, Game *game)
{
    referee_call_off(request->core, game, ENDING_CANCELLED);
    say_to_followers(request->core, game, SAY_ENDED_BY_MODERATOR, .game = game->id);
}

/* The side's player has played a game from elsewhere in this room. */
static void send_away(Request *request, const Game *game, Side side)
{
    Core *core = request->core;

    store_unfollow(core->store, game->id, request->place->id);

    g_autoptr(Place) stand_in = private_play_open(core, game, side, request->place);
    g_autofree char *directions = lang_text(
        request_audience(request), private_play_directions(core, stand_in, request->place));
    announce_to_side_in(core, game, side, request->place,
                        PHRASE(SAY_SENT_AWAY, .game = game->id, .text = directions));

    g_autoptr(GPtrArray) places = announce_places_of_side(core, game, side);
    for (guint i = 0; i < places->len; i++)
        announce_in(core, game, places->pdata[i], OCCASION_INTRODUCTION);
}

static void stop_coming_here(Request *request, const Game *game)
{
    Side side = game->seats[SIDE_X].place == request->place->id ? SIDE_X : SIDE_O;

    if (game->seats[side].place != request->place->id || game->status != GAME_RUNNING) {
        store_unfollow(request->core->store, game->id, request->place->id);
        request_reply(request, SAY_UNWATCHED, .game = game->id);
    } else if (game->seats[side].player == request->player || is_impartial(request, game)) {
        send_away(request, game, side);
    }
}

void command_end(Request *request)
{
    Store *store = request->core->store;
    int64_t id = pick_named(request);

    if (request->place->direct) {
        request_refuse(request, SAY_END_IS_FOR_ROOMS);
        return;
    }
    if (!request_is_moderators(request)) {
        request_refuse_once(request, SAY_END_IS_FOR_MODERATORS);
        return;
    }

    /* Whoever may stop a game's boards may do so though the game is no longer theirs to see. */
    g_autoptr(Game) game =
        store_is_followed(store, id, request->place->id, NULL) ? store_game_get(store, id) : NULL;
    if (id == 0)
        request_refuse_usage(request);
    else if (game == NULL)
        request_refuse(request, SAY_NOT_SHOWN_HERE);
    else if (game->status == GAME_OVER)
        request_refuse(request, SAY_ALREADY_OVER, .game = id);
    else if (game->home != request->place->id)
        stop_coming_here(request, game);
    else if (is_impartial(request, game))
        end_here(request, game);
}
