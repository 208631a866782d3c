/* The switches here have no default, so that the compiler asks for each new value of their enums.
 */
#include "model/game_fault.h"

#include <string.h>

#include "base/world.h"

gboolean game_level_exists(const char *level)
{
    static const char *const levels[] = {"random", "easy", "medium", "hard", "expert", NULL};

    return g_strv_contains(levels, level);
}

static gboolean ending_fits_result(const Game *game)
{
    Outcome on_board = game->record.position.outcome;

    if (on_board != OUTCOME_OPEN)
        return game->ending == ENDING_PLAYED_OUT && game->result == on_board;
    switch (game->ending) {
    case ENDING_PLAYED_OUT:
        return FALSE;
    case ENDING_NONE:
    case ENDING_CANCELLED:
    case ENDING_DECLINED:
    case ENDING_EXPIRED:
        return game->result == OUTCOME_OPEN;
    case ENDING_AGREED:
        return game->result == OUTCOME_DRAW;
    case ENDING_RESIGNED:
    case ENDING_ON_TIME:
    case ENDING_CLAIMED:
    case ENDING_FORFEITED:
        return game->result == OUTCOME_X || game->result == OUTCOME_O;
    }
    return FALSE;
}

static gboolean status_fits(const Game *game)
{
    switch (game->status) {
    case GAME_CHALLENGE:
        return game->ending == ENDING_NONE && game->due > 0 && game->record.plies == 0;
    case GAME_RUNNING:
        return game->ending == ENDING_NONE && game->due > 0;
    case GAME_OVER:
        return game->ending != ENDING_NONE && game->due == 0;
    }
    return FALSE;
}

static gboolean seats_fit(const Game *game)
{
    const Seat *maker = &game->seats[game->challenger];
    const Seat *other = &game->seats[side_other(game->challenger)];
    gboolean has_begun =
        game->status == GAME_RUNNING || game->result != OUTCOME_OPEN || game->record.plies > 0;

    if (maker->player == 0 || maker->label == NULL)
        return FALSE;
    if (game->level != NULL)
        return other->player == 0;
    return !has_begun || (other->player != 0 && other->label != NULL);
}

static gboolean kind_fits(const Game *game)
{
    switch (game->kind) {
    case GAME_PLAIN:
        return game->tournament == 0 || (game->level == NULL && clock_is_set(game->clock));
    case GAME_APART:
        return game->level == NULL;
    case GAME_TOGETHER:
        return game->level != NULL && game->vote_window > 0;
    case GAME_LESSON:
        return game_is_puzzle(game);
    case GAME_RETRY:
        return game->level != NULL && game->start <= game->record.plies;
    }
    return FALSE;
}

static gboolean clock_fits(const Game *game)
{
    /* A takeback or a stopped clock may round a time up to a second. */
    int64_t most = game->clock.base + CELLS * game->clock.increment + MINUTE;

    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        if (game->seats[side].left < 0 || game->seats[side].left > most)
            return FALSE;
    }
    return clock_is_possible(game->clock);
}

static gboolean is_stage(TurnStage stage)
{
    switch (stage) {
    case TURN_UNCALLED:
    case TURN_RUNNING:
    case TURN_REMINDED:
    case TURN_OVERDUE:
        return TRUE;
    }
    return FALSE;
}

static gboolean is_offer(Offer offer)
{
    switch (offer) {
    case OFFER_NONE:
    case OFFER_DRAW:
    case OFFER_UNDO:
        return TRUE;
    }
    return FALSE;
}

/* While a puzzle runs, its moves are the start of a solution that the solver wins. */
static gboolean puzzle_fits(const Game *game)
{
    const Record *played = &game->record;

    return game->level != NULL &&
           game->puzzle.position.outcome == side_wins(game_puzzle_solver(game)) &&
           (game->status == GAME_OVER ||
            (played->plies < game->puzzle.plies &&
             memcmp(played->moves, game->puzzle.moves, (size_t)played->plies) == 0));
}

const char *game_fault(const Game *game)
{
    if (!status_fits(game))
        return "its status does not fit its moves, ending or deadline";
    if (!ending_fits_result(game))
        return "its result does not fit its moves or its ending";
    if (game->level != NULL && !game_level_exists(game->level))
        return "there is no such level";
    if (!seats_fit(game))
        return "a seat is empty, or is both the bot's and a person's";
    if (!kind_fits(game) || game->hint >= CELLS)
        return "its kind does not fit its terms";
    if (!clock_fits(game) || !is_stage(game->turn.stage))
        return "its clock is impossible";
    if (!is_offer(game->offer))
        return "its offer is impossible";
    if (game->created < 0 || game->updated < 0)
        return "its dates are impossible";
    if (game_is_puzzle(game) && !puzzle_fits(game))
        return "its moves do not fit its puzzle";
    return NULL;
}
