/* The rematch command. The offer is a challenge like any other, with the old game's terms. */
#include "host/announce.h"
#include "host/challenge.h"
#include "host/choose.h"
#include "host/people.h"
#include "host/referee.h"
#include "host/seat.h"
#include "store/follows.h"

static Game *successor(const Request *request, const Game *old)
{
    Game *game = g_new(Game, 1);

    *game = (Game){
        .home = old->home,
        .private = old->private || old->opened != 0,
        .casual = old->casual,
        .challenger = side_other(game_side_of(old, request->player)),
        .level = g_strdup(old->level),
        .clock = old->clock,
    };
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const Seat *seat = &old->seats[side_other(side)];
        game->seats[side] = (Seat){.player = seat->player,
                                   .identity = g_strdup(seat->identity),
                                   .label = g_strdup(seat->label),
                                   .place = seat->place,
                                   .chosen_name = g_strdup(seat->chosen_name)};
    }
    /* Nobody has to agree to a game against the bot, so it must not start in a room from afar. */
    if (old->level != NULL)
        game->home = game->seats[game->challenger].place = request->place->id;
    if (game->home == request->place->id)
        game->private = request->event->place.private || (old->level == NULL && game->private);
    return game;
}

static void offer(Request *request, Game *old)
{
    Host *host = request->host;
    g_autoptr(Game) game = successor(request, old);

    referee_open(host, game);
    if (game->home == old->home)
        store_follow_as_before(host->store, game, old);
    else
        store_follow(host->store, game, request->place, (Following){0});
    choose_follow(request, game);
    old->rematch = game->id;
    store_game_save(host->store, old);
    if (game->level != NULL) {
        referee_begin(host, game);
        return;
    }

    g_autofree char *name = people_name(host, game, game->challenger, request->place);
    g_autofree char *terms = challenge_terms(game);
    if (!announce_to_side(host, game, side_other(game->challenger), request->place,
                          SAY_REMATCH_OFFERED, name, game->id, terms))
        request_reply(request, SAY_REMATCH_STANDS, game->id);
}

static void answer_or_offer(Request *request, Game *old)
{
    g_autoptr(Game) last = store_game_get(request->host->store, old->rematch);
    const Seat *opponent = &old->seats[side_other(game_side_of(old, request->player))];

    if (last != NULL && last->status == GAME_CHALLENGE && game_awaits(last, request->player))
        challenge_accept(request, last);
    else if (last != NULL && last->status != GAME_OVER)
        request_refuse(request,
                       last->status == GAME_RUNNING ? SAY_REMATCH_IS_ON : SAY_REMATCH_STANDS,
                       last->id);
    else if (last != NULL && last->level == NULL && last->step == 0 &&
             (last->ending == ENDING_DECLINED || last->ending == ENDING_CANCELLED) &&
             last->seats[last->challenger].player == request->player)
        request_refuse(request, SAY_REMATCH_DECLINED);
    else if (opponent->player == request->player ||
             (old->level == NULL && opponent->identity == NULL))
        request_refuse(request, SAY_OPPONENT_GONE);
    else if (challenge_has_room(request))
        offer(request, old);
}

void command_rematch(Request *request)
{
    int64_t named = choose_named(request);
    g_autoptr(Game) old = named != 0 ? choose_visible(request, named) : choose_last_own(request);

    if (request->refused)
        return;
    if (old == NULL)
        request_refuse_once(request, SAY_NO_FINISHED_GAME);
    else if (game_is_puzzle(old))
        request_refuse(request, SAY_IS_A_PUZZLE, old->id);
    else if (!game_seats(old, request->player))
        request_refuse_once(request, SAY_NOT_YOURS, old->id);
    else if (old->result == OUTCOME_OPEN)
        request_refuse(request, old->status == GAME_OVER ? SAY_CALLED_OFF : SAY_NOT_OVER, old->id);
    else if (!request->place->direct && !choose_is_here(old, request))
        request_refuse(request, SAY_ELSEWHERE, old->id);
    else
        answer_or_offer(request, old);
    if (!request->refused)
        seat_insure(request);
}
