#include "host/puzzle.h"

#include "ai/puzzles.h"
#include "host/bot.h"
#include "host/challenge.h"
#include "host/choose.h"
#include "host/referee.h"
#include "host/seat.h"
#include "store/ratings.h"

enum {
    /* So many more solved than given up, and they get a move longer. */
    LEAD_FOR_A_MOVE = 3
};

static Side solver_of(const Game *game)
{
    return bot_holds(game, SIDE_X) ? SIDE_O : SIDE_X;
}

int puzzle_next_cell(const Game *game)
{
    return game->puzzle.moves[game->record.plies];
}

gboolean puzzle_refuse_cell(Request *request, const Game *game, int cell)
{
    Position after = game->record.position;

    if (!game_is_puzzle(game) || cell == puzzle_next_cell(game))
        return FALSE;
    position_play(&after, cell);
    if (after.outcome == side_wins(solver_of(game)))
        return FALSE;
    request_refuse(
        request,
        game->record.plies + 1 == game->puzzle.plies ? SAY_PUZZLE_WIN_NOW : SAY_PUZZLE_WRONG, cell);
    return TRUE;
}

void puzzle_put_away(Host *host, const Seat *seat)
{
    g_autoptr(GArray) ids = store_puzzles_open(host->store, seat->player, seat->place);

    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(Game) game = store_game_get(host->store, g_array_index(ids, int64_t, i));
        if (game != NULL)
            referee_call_off(host, game, ENDING_CANCELLED);
    }
}

char *puzzle_task(const Game *game)
{
    /* Nothing is taken back in a puzzle, so its step counts the moves since it was set. */
    int plies = game->puzzle.plies - game->record.plies + game->step;

    return g_strdup_printf(SAY_PUZZLE_TASK, side_letter(solver_of(game)), (plies + 1) / 2);
}

void puzzle_append_progress(GString *text, const Game *game)
{
    if (game_is_puzzle(game) && game->status == GAME_RUNNING && game->step > 0)
        g_string_append_printf(text, SAY_PUZZLE_LEFT,
                               (game->puzzle.plies - game->record.plies + 1) / 2);
}

void puzzle_append_verdict(GString *text, const Game *game)
{
    if (game->result == side_wins(solver_of(game))) {
        g_string_append(text, SAY_PUZZLE_SOLVED);
    } else {
        g_string_append(text, SAY_PUZZLE_SOLUTION);
        for (int ply = game->record.plies; ply < game->puzzle.plies; ply++)
            g_string_append_printf(text, " %c %d%c", side_letter(side_of_ply(ply)),
                                   game->puzzle.moves[ply],
                                   ply + 1 < game->puzzle.plies ? ',' : '.');
    }
    g_string_append(text, SAY_PUZZLE_ANOTHER);
}

/* The length that the command asks for, or that suits the player; 0 if it makes no sense. */
static int choose_length(const Request *request)
{
    static const struct {
        const char *word;
        int moves;
    } levels[] = {
        {"easy", PUZZLE_MOVES_MIN}, {"medium", 3}, {"hard", 4}, {"expert", PUZZLE_MOVES_MAX}};
    const char *word = request->line->arguments;
    Tally tally = store_tally_get(request->host->store, request->player, TALLY_PUZZLES);
    gint64 moves = 0;

    if (*word == '\0')
        return (int)CLAMP(PUZZLE_MOVES_MIN + (tally.wins - tally.losses) / LEAD_FOR_A_MOVE,
                          PUZZLE_MOVES_MIN, PUZZLE_MOVES_MAX);
    for (gsize i = 0; i < G_N_ELEMENTS(levels); i++) {
        if (g_ascii_strcasecmp(word, levels[i].word) == 0)
            return levels[i].moves;
    }
    g_ascii_string_to_signed(word, 10, PUZZLE_MOVES_MIN, PUZZLE_MOVES_MAX, &moves, NULL);
    return (int)moves;
}

/* Each player goes through all of a length before one comes again, and in an order of their own. */
static Record choose_puzzle(const Request *request, int moves, const GPtrArray *open)
{
    int64_t player = request->player;
    int64_t stride = 1 + player % (PUZZLES_OF_A_LENGTH - 1);
    Tally tally = store_tally_get(request->host->store, player, TALLY_PUZZLES);
    int64_t before = tally.wins + tally.losses + tally.draws;

    for (guint i = 0; i < open->len; i++)
        before += game_is_puzzle(open->pdata[i]);
    return puzzles_get(moves, (int)((player + before * stride) % PUZZLES_OF_A_LENGTH));
}

static gboolean is_game_here(const Game *game, const Request *request)
{
    return game->status == GAME_RUNNING && choose_is_here(game, request) &&
           !(game_is_puzzle(game) && game->home == request->place->id);
}

void command_puzzle(Request *request)
{
    Store *store = request->host->store;
    int moves = choose_length(request);

    if (moves == 0) {
        request_refuse(request, SAY_PUZZLE_LENGTHS, PUZZLE_MOVES_MIN, PUZZLE_MOVES_MAX);
        return;
    }

    /* One that takes another's place adds nothing to the player's open games. */
    g_autoptr(GArray) old = store_puzzles_open(store, request->player, request->place->id);
    if (old->len == 0 && !challenge_has_room(request))
        return;

    g_autoptr(GPtrArray) open = store_games_of_player(store, request->player);
    Record whole = choose_puzzle(request, moves, open);
    Record start = record_until(&whole, whole.plies - (2 * moves - 1));
    g_autoptr(Game) game = challenge_open_with_bot(
        request, &(Terms){.side = start.position.turn, .level = &ai_expert});
    game->puzzle = whole;
    game->record = start;
    referee_begin(request->host, game);
    if (choose_prefer(open, is_game_here, request))
        request_reply(request, SAY_PUZZLE_BESIDE_A_GAME, game->id, game->id);
    seat_insure(request);
}
