#include "model/game.h"

#include "base/world.h"

enum {
    MOVES_AS_A_NEWCOMER = 3
};

void seat_clear(Seat *seat)
{
    g_free(seat->identity);
    g_free(seat->label);
    g_free(seat->chosen_name);
}

void game_free(Game *game)
{
    seat_clear(&game->seats[SIDE_X]);
    seat_clear(&game->seats[SIDE_O]);
    g_free(game->level);
    g_free(game->code);
    g_free(game->key);
    g_free(game);
}

gboolean game_is_puzzle(const Game *game)
{
    return game->puzzle.plies > 0;
}

gboolean game_is_rated(const Game *game)
{
    return game->level == NULL && !game->casual;
}

gboolean game_allows_advice(const Game *game)
{
    return !game_is_rated(game) && game->tournament == 0;
}

gboolean game_stakes_ratings(const Game *game)
{
    return game_is_rated(game) && game->record.plies >= 2 * MOVES_TO_BE_RATED;
}

gboolean game_is_published(const Game *game)
{
    return game->listed == BOTH_SIDES || game->opened == BOTH_SIDES;
}

/* If the bot has X, its opening move is on the first board. */
gboolean game_has_just_begun(const Game *game)
{
    return game->status == GAME_RUNNING &&
           (game->step == 0 ||
            (game->record.plies == 1 && game->step == 1 && game_bot_plays(game, SIDE_X)));
}

gboolean game_seats(const Game *game, int64_t player)
{
    return player != 0 &&
           (game->seats[SIDE_X].player == player || game->seats[SIDE_O].player == player);
}

gboolean game_awaits(const Game *game, int64_t player)
{
    Side side =
        game->status == GAME_CHALLENGE ? side_other(game->challenger) : game->record.position.turn;

    return game->status != GAME_OVER && player != 0 && game->seats[side].player == player;
}

Side game_side_of(const Game *game, int64_t player)
{
    return game->seats[SIDE_X].player == player ? SIDE_X : SIDE_O;
}

Side game_side_against(const Game *game, int64_t player)
{
    return side_other(game_side_of(game, player));
}

gboolean game_bot_plays(const Game *game, Side side)
{
    return game->level != NULL && game->seats[side].player == 0;
}

gboolean game_bot_is_on_turn(const Game *game)
{
    return game_bot_plays(game, game->record.position.turn);
}

gboolean game_room_plays(const Game *game, Side side)
{
    return game->kind == GAME_TOGETHER && side == game->challenger;
}

gboolean game_takes_votes(const Game *game)
{
    return game->status == GAME_RUNNING && game_room_plays(game, game->record.position.turn);
}

gboolean game_awaits_first_move(const Game *game)
{
    return game->tournament != 0 && game->status == GAME_RUNNING &&
           !record_both_moved(&game->record);
}

int64_t game_time_to_show_up(const Game *game)
{
    return game_has_live_clock(game) ? CLAMP(game->clock.base, 30 * SECOND, 2 * MINUTE)
                                     : game->clock.per_move;
}

gboolean game_turn_is_timed(const Game *game)
{
    return clock_is_set(game->clock) && game->status == GAME_RUNNING &&
           (record_both_moved(&game->record) || game->tournament != 0) &&
           !game_bot_is_on_turn(game);
}

gboolean game_has_live_clock(const Game *game)
{
    return game->clock.base != 0;
}

gboolean game_has_offer(const Game *game)
{
    return game->status == GAME_RUNNING && game->offer != OFFER_NONE;
}

gboolean game_has_offer_from(const Game *game, int64_t player)
{
    return game_has_offer(game) && game->seats[game->offerer].player == player;
}

gboolean game_has_offer_for(const Game *game, int64_t player)
{
    return game_has_offer(game) && game->seats[side_other(game->offerer)].player == player;
}

gboolean game_asks(const Game *game, int64_t player)
{
    return game->status == GAME_CHALLENGE ? game_awaits(game, player)
                                          : game_has_offer_for(game, player);
}

/* Each side may make each kind of offer once in a step. */
int64_t game_question(const Game *game)
{
    if (game_has_offer(game))
        return (int64_t)game->step << 3 | game->offer << 1 | game->offerer;
    return game->status == GAME_CHALLENGE;
}

Side game_puzzle_solver(const Game *game)
{
    return game_bot_plays(game, SIDE_X) ? SIDE_O : SIDE_X;
}

int game_puzzle_next_cell(const Game *game)
{
    return game->puzzle.moves[game->record.plies];
}

gboolean game_is_played_in(const Game *game, Side side, const Place *room)
{
    return room->id == game->seats[side].place ||
           (room->id == game->home && game->kind != GAME_APART);
}

const char *game_identity_in(const Game *game, Side side, const Place *place)
{
    const Seat *seat = &game->seats[side];

    if (seat->player == 0 || game_room_plays(game, side))
        return NULL;
    if (!place->direct)
        return game_is_played_in(game, side, place) ? seat->identity : NULL;
    if (place->player != seat->player)
        return NULL;
    return place->identity != NULL ? place->identity : seat->identity;
}

gboolean seat_is_new(const Seat *seat)
{
    return seat->player != 0 && seat->practice < MOVES_AS_A_NEWCOMER;
}

gboolean seat_is_forgotten(const Seat *seat)
{
    return seat->player != 0 && seat->identity == NULL;
}
