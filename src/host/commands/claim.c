/* The claim command. */
#include "host/bot.h"
#include "host/choose.h"
#include "host/expiry.h"
#include "host/referee.h"
#include "host/timing.h"

static gboolean awaits_opponent(const Game *game, const Request *request)
{
    return !game_awaits(game, request->player);
}

static gboolean is_ripe(const Game *game, const Request *request)
{
    return record_both_moved(&game->record) && timing_until_claim(request->host, game) <= 0;
}

/* Whether a move that the opponent has made would have reached us. */
static gboolean is_in_touch(const Request *request, const Game *game)
{
    Host *host = request->host;

    return game->turn.place == request->place->id ||
           expiry_is_surely_late(host, game, host_now(host) + timing_until_claim(host, game));
}

void command_claim(Request *request)
{
    g_autoptr(GPtrArray) games = choose_running(request, choose_named(request));

    if (games == NULL)
        return;
    if (choose_prefer(games, awaits_opponent, request))
        choose_prefer(games, is_ripe, request);

    g_autoptr(Game) game = choose_only(request, games);
    if (game == NULL)
        return;

    Side side = game_side_of(game, request->player);
    if (game_awaits(game, request->player) || bot_holds(game, side_other(side))) {
        request_refuse(request, SAY_NOTHING_TO_CLAIM, game->id);
    } else if (!record_both_moved(&game->record)) {
        request_refuse(request, SAY_CANCEL_INSTEAD, game->id);
    } else if (game->clock.base != 0 && game->turn.stage != TURN_UNCALLED) {
        request_refuse(request, SAY_CLOCK_DECIDES, game->id);
    } else if (!is_ripe(game, request)) {
        request_refuse(
            request, SAY_TOO_SOON_TO_CLAIM, game->id,
            clock_duration(timing_until_claim(request->host, game) + MINUTE - 1, false).text);
    } else if (!is_in_touch(request, game)) {
        request_refuse(request, SAY_OUT_OF_TOUCH);
    } else {
        choose_follow(request, game);
        referee_end(request->host, game, side_wins(side),
                    game->turn.stage != TURN_UNCALLED ? ENDING_ON_TIME : ENDING_CLAIMED);
    }
}
