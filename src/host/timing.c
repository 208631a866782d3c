#include "host/timing.h"

#include "host/bot.h"

static int64_t uptime_at(Host *host, int64_t id)
{
    g_autoptr(Place) place = store_place_get(host->store, id);

    return place != NULL ? uptime_read(host->uptime, place->account) : 0;
}

gboolean timing_is_on(const Game *game)
{
    return clock_is_set(game->clock) && game->status == GAME_RUNNING &&
           record_both_moved(&game->record) && !bot_holds(game, game->record.position.turn);
}

static gboolean is_charged(const Game *game)
{
    return timing_is_on(game) && game->turn.stage != TURN_UNCALLED;
}

void timing_begin_turn(Host *host, Game *game)
{
    int64_t seat = game->seats[game->record.position.turn].place;
    int64_t place = seat != 0 ? seat : game->home;

    game->turn = (Turn){place, uptime_at(host, place), TURN_UNCALLED};
}

void timing_start_clock(Host *host, Game *game, int64_t place)
{
    game->turn = (Turn){place, uptime_at(host, place), TURN_RUNNING};
    uptime_save(host->uptime);
}

int64_t timing_spent(Host *host, const Game *game)
{
    int64_t spent = uptime_at(host, game->turn.place) - game->turn.began;

    return MAX(spent, 0);
}

int64_t timing_left(Host *host, const Game *game, Side side)
{
    int64_t allowed = game->clock.base != 0 ? game->seats[side].left : game->clock.per_move;

    return allowed -
           (is_charged(game) && side == game->record.position.turn ? timing_spent(host, game) : 0);
}

gboolean timing_charge(Host *host, Game *game, int64_t lag)
{
    if (game->clock.base == 0 || !is_charged(game))
        return TRUE;

    Seat *seat = &game->seats[game->record.position.turn];
    int64_t spent = timing_spent(host, game) - lag;
    seat->left -= CLAMP(spent, 0, seat->left);
    return seat->left > 0;
}

int64_t timing_until_due(Host *host, const Game *game)
{
    int64_t limit = ABANDONED_AFTER;

    if (is_charged(game) && game->clock.base != 0)
        limit = game->seats[game->record.position.turn].left;
    else if (is_charged(game) && game->turn.stage == TURN_RUNNING)
        limit = game->clock.per_move / 4 * 3;
    else if (is_charged(game) && game->turn.stage == TURN_REMINDED)
        limit = game->clock.per_move;
    return limit - timing_spent(host, game);
}

/* Or a player could save a lost game by making their board undeliverable. */
int64_t timing_until_claim(Host *host, const Game *game)
{
    if (is_charged(game))
        return timing_left(host, game, game->record.position.turn);
    return MAX(CLAIM_AFTER, game->clock.per_move) - timing_spent(host, game);
}
