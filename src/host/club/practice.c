#include "host/club/practice.h"

#include "ai/lesson.h"
#include "ai/puzzles.h"
#include "host/club/referee.h"
#include "store/games.h"
#include "store/ratings.h"

/* Puzzles get a move longer each time that a player has solved this many more than they have given
 * up. */
enum {
    LEAD_FOR_A_MOVE = 3
};

int puzzle_suitable_length(Core *core, int64_t player)
{
    Tally tally = store_tally_get(core->store, player, TALLY_PUZZLES);

    return (int)CLAMP(PUZZLE_MOVES_MIN + (tally.wins - tally.losses) / LEAD_FOR_A_MOVE,
                      PUZZLE_MOVES_MIN, PUZZLE_MOVES_MAX);
}

/* A player meets every puzzle of a length before one comes again, in an order of their own. */
static Record next_puzzle(Core *core, int64_t player, int moves)
{
    g_autoptr(GPtrArray) open = store_games_of_player(core->store, player);
    Tally tally = store_tally_get(core->store, player, TALLY_PUZZLES);
    int64_t stride = 1 + player % (PUZZLES_OF_A_LENGTH - 1);
    int64_t met = tally.wins + tally.losses + tally.draws;

    for (guint i = 0; i < open->len; i++)
        met += game_is_puzzle(open->pdata[i]) && ((Game *)open->pdata[i])->kind != GAME_LESSON;
    return puzzles_get(moves, (int)((player + met * stride) % PUZZLES_OF_A_LENGTH));
}

/* A challenge in which the player is on turn after so many moves of a record. */
static Game *open_at(Core *core, const GamePlan *plan, const AiPlayer *level, const Record *record,
                     int plies)
{
    GamePlan from_there = *plan;

    from_there.terms = (Terms){.side = side_of_ply(plies), .level = level};

    Game *game = new_game_against_bot(core, &from_there);
    game->record = record_until(record, plies);
    return game;
}

Game *puzzle_begin(Core *core, const GamePlan *plan, int moves)
{
    Record whole = next_puzzle(core, plan->player, moves);
    Game *game = open_at(core, plan, &ai_expert, &whole, whole.plies - (2 * moves - 1));

    game->puzzle = whole;
    referee_begin(core, game);
    return game;
}

Game *lesson_begin(Core *core, const GamePlan *plan)
{
    Record whole = lesson_game();
    Game *game = open_at(core, plan, &ai_expert, &whole, lesson_start());

    game->kind = GAME_LESSON;
    game->puzzle = whole;
    referee_begin(core, game);
    return game;
}

/* An earlier try that has not got past its first move would only be in the way. */
static void drop_earlier_try(Core *core, const GamePlan *plan, const Game *origin)
{
    g_autoptr(GPtrArray) games = store_games_of_player(core->store, plan->player);

    for (guint i = 0; i < games->len; i++) {
        Game *game = games->pdata[i];
        if (game->kind == GAME_RETRY && game->origin == origin->id &&
            game->home == plan->home->id && game->record.plies <= game->start + 2)
            referee_call_off(core, game, ENDING_CANCELLED);
    }
}

/* After a game between people, the bot plays like a club player. */
Game *retry_begin(Core *core, const GamePlan *plan, const Game *origin, int ply)
{
    const AiPlayer *level = origin->level != NULL ? ai_player_or_default(origin->level) : &ai_hard;

    drop_earlier_try(core, plan, origin);

    Game *game = open_at(core, plan, level, &origin->record, ply);
    game->kind = GAME_RETRY;
    game->origin = origin->id;
    game->start = ply;
    referee_begin(core, game);
    return game;
}

gboolean puzzle_accepts(const Game *game, int cell)
{
    Position after = game->record.position;

    position_play(&after, cell);
    return cell == game_puzzle_next_cell(game) ||
           after.outcome == side_wins(game_puzzle_solver(game));
}
