#include "host/rating.h"

#include <math.h>

#include "base/text.h"
#include "host/glicko.h"

/* Each game is a rating period, and so is each of these without one. */
#define IDLE_PERIOD (5 * DAY)
#define SURE_DEVIATION 110.0

static gboolean present_rating(Host *host, int64_t player, Rating *rating)
{
    if (!store_rating_get(host->store, player, rating)) {
        *rating = glicko_start();
        return FALSE;
    }
    *rating = glicko_rest(*rating, (double)(host_now(host) - rating->time) / (double)IDLE_PERIOD);
    return TRUE;
}

char *rating_text(Host *host, int64_t player)
{
    Rating rating;

    if (!present_rating(host, player, &rating))
        return NULL;
    return g_strdup_printf("%ld%s", lround(rating.value),
                           rating.deviation > SURE_DEVIATION ? SAY_UNSURE : "");
}

static Tally tally_of(const Game *game, Side side)
{
    return (Tally){.wins = game->result == side_wins(side),
                   .losses = game->result == side_wins(side_other(side)),
                   .draws = game->result == OUTCOME_DRAW || game->result == OUTCOME_OPEN};
}

static void enter_standings(Host *host, const Game *game, const Seat *seat)
{
    const int64_t places[] = {game->home, game->seats[SIDE_X].place, game->seats[SIDE_O].place};
    g_autofree char *key = text_key(seat->label);

    for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
        if (i == 0 || places[i] != game->home)
            store_standing_enter(host->store, places[i], seat->player, seat->label, key);
    }
}

static void rate(Host *host, Game *game)
{
    Rating before[2];

    for (Side side = SIDE_X; side <= SIDE_O; side++)
        present_rating(host, game->seats[side].player, &before[side]);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        Seat *seat = &game->seats[side];
        Tally tally = tally_of(game, side);
        GlickoResult result = {before[side_other(side)], tally.wins ? 1 : tally.draws ? 0.5 : 0};
        Rating after = glicko_update(before[side], &result, 1);

        after.time = host_now(host);
        store_rating_set(host->store, seat->player, &after);
        enter_standings(host, game, seat);
        seat->rating = lround(after.value);
        seat->gain = seat->rating - lround(before[side].value);
        seat->unsure = after.deviation > SURE_DEVIATION;
    }
}

void rating_record(Host *host, Game *game)
{
    /* Two seats can turn out to be one person's, once a room shows who is who. */
    if (game->seats[SIDE_X].player == game->seats[SIDE_O].player)
        return;
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        int64_t player = game->seats[side].player;
        int64_t opponent =
            game_is_puzzle(game) ? TALLY_PUZZLES : game->seats[side_other(side)].player;
        if (player != 0)
            store_tally_add(host->store, player, opponent, tally_of(game, side));
        if (player != 0 && game->level == NULL)
            store_tally_add(host->store, player, TALLY_PEOPLE, tally_of(game, side));
    }
    if (game_is_rated(game) && record_both_moved(&game->record))
        rate(host, game);
}
