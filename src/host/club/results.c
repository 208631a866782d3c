#include "host/club/results.h"

#include <math.h>

#include "base/text.h"
#include "store/games.h"
#include "store/ratings.h"

/* Each game is one rating period, and so is each stretch of this length without a game. */
#define IDLE_PERIOD (5 * DAY)

/* Anyone can make accounts to beat. Results against an opponent who has been rated against fewer
 * than so many other players raise a rating only this far. */
#define CEILING 1800.0
enum {
    RIVALS_OF_A_REGULAR = 2,
    /* Nor at all, while one of the winner's last games is a win over someone since forgotten. */
    RECENT_GAMES = 5,
};

gboolean results_rating(Core *core, int64_t player, Rating *rating)
{
    if (!store_rating_get(core->store, player, rating)) {
        *rating = glicko_start();
        return FALSE;
    }
    *rating = glicko_rest(*rating, (double)(core_now(core) - rating->time) / (double)IDLE_PERIOD);
    return TRUE;
}

static Tally tally_of(const Game *game, Side side)
{
    return (Tally){.wins = game->result == side_wins(side),
                   .losses = game->result == side_wins(side_other(side)),
                   .draws = game->result == OUTCOME_DRAW || game->result == OUTCOME_OPEN};
}

/* Puts a seat's player on the !top list of each place where the game was played. */
static void enter_standings(Core *core, const Game *game, const Seat *seat)
{
    const int64_t places[] = {game->home, game->seats[SIDE_X].place, game->seats[SIDE_O].place};
    g_autofree char *key = text_key(seat->label);

    for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
        if (i == 0 || places[i] != game->home)
            store_standing_enter(core->store, places[i], seat->player, seat->label, key);
    }
}

static gboolean has_just_beaten_a_former_player(Core *core, int64_t player)
{
    g_autoptr(GPtrArray) games = store_games_finished(core->store, player, NULL, RECENT_GAMES);

    for (guint i = 0; i < games->len; i++) {
        const Game *game = games->pdata[i];
        Side side = game_side_of(game, player);
        if (game->result == side_wins(side) && game->seats[side].rating != 0 &&
            seat_is_forgotten(&game->seats[side_other(side)]))
            return TRUE;
    }
    return FALSE;
}

/* The highest rating to which this game may raise a side's. */
static double ceiling_for(Core *core, const Game *game, Side side)
{
    int64_t player = game->seats[side].player;
    int64_t opponent = game->seats[side_other(side)].player;

    if (store_rated_rivals(core->store, opponent, player, RIVALS_OF_A_REGULAR) ==
        RIVALS_OF_A_REGULAR)
        return INFINITY;
    return has_just_beaten_a_former_player(core, player) ? 0 : CEILING;
}

/* A game that can add nothing does not make the rating surer either. */
static Rating cap(Core *core, Game *game, Side side, Rating before, Rating after)
{
    double ceiling = after.value > before.value ? ceiling_for(core, game, side) : INFINITY;

    if (after.value <= ceiling)
        return after;
    game->capped |= 1U << side;
    after.value = ceiling;
    return before.value < ceiling ? after : before;
}

static void rate(Core *core, Game *game)
{
    Rating before[2];

    for (Side side = SIDE_X; side <= SIDE_O; side++)
        results_rating(core, game->seats[side].player, &before[side]);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        Seat *seat = &game->seats[side];
        Tally tally = tally_of(game, side);
        GlickoResult result = {before[side_other(side)], tally.wins ? 1 : tally.draws ? 0.5 : 0};
        Rating after = cap(core, game, side, before[side], glicko_update(before[side], &result, 1));

        after.time = core_now(core);
        store_rating_set(core->store, seat->player, &after);
        enter_standings(core, game, seat);
        seat->rating = lround(after.value);
        seat->gain = seat->rating - lround(before[side].value);
        seat->unsure = rating_is_unsure(after);
    }
}

void results_record(Core *core, Game *game)
{
    /* Two seats can turn out to be one person's, once a room shows who is who. */
    if (game->seats[SIDE_X].player == game->seats[SIDE_O].player || game->kind == GAME_TOGETHER ||
        game->kind == GAME_LESSON)
        return;
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        int64_t player = game->seats[side].player;
        int64_t opponent =
            game_is_puzzle(game) ? TALLY_PUZZLES : game->seats[side_other(side)].player;
        if (player != 0)
            store_tally_add(core->store, player, opponent, tally_of(game, side));
        if (player != 0 && game->level == NULL)
            store_tally_add(core->store, player, TALLY_PEOPLE, tally_of(game, side));
    }
    if (game_stakes_ratings(game))
        rate(core, game);
}
