/* The puzzle and learn commands. */
#include "host/club/practice.h"
#include "ai/puzzles.h"
#include "host/command/challenge.h"
#include "host/command/handlers.h"
#include "host/command/pick_game.h"
#include "host/command/seat_codes.h"

/* The number of moves that the command asks for, or that suits the player. 0 if its argument makes
 * no sense. */
static int puzzle_length(const Request *request)
{
    static const struct {
        const char *word;
        int moves;
    } levels[] = {
        {"easy", PUZZLE_MOVES_MIN}, {"medium", 3}, {"hard", 4}, {"expert", PUZZLE_MOVES_MAX}};
    const char *word = request->line->arguments;
    gint64 moves = 0;

    if (*word == '\0')
        return puzzle_suitable_length(request->core, request->player);
    for (gsize i = 0; i < G_N_ELEMENTS(levels); i++) {
        if (g_ascii_strcasecmp(word, levels[i].word) == 0)
            return levels[i].moves;
    }
    g_ascii_string_to_signed(word, 10, PUZZLE_MOVES_MIN, PUZZLE_MOVES_MAX, &moves, NULL);
    return (int)moves;
}

/* The place's own puzzle does not count, since a new one puts it away. */
static gboolean is_running_here(const Game *game, const Request *request)
{
    return game->status == GAME_RUNNING && pick_is_here(game, request) &&
           !(game_is_puzzle(game) && game->home == request->place->id);
}

/* A puzzle of so many moves, or with 0 the lesson. */
static void begin(Request *request, int moves)
{
    Core *core = request->core;
    g_autoptr(GArray) old = store_puzzles_open(core->store, request->player, request->place->id);

    /* One that replaces another adds nothing to the player's open games. */
    if (old->len == 0 && !challenge_has_room(request))
        return;

    GamePlan plan = challenge_plan(request, (Terms){0});
    g_autoptr(GPtrArray) others = store_games_of_player(core->store, request->player);
    g_autoptr(Game) game = moves > 0 ? puzzle_begin(core, &plan, moves) : lesson_begin(core, &plan);
    if (pick_prefer(others, is_running_here, request))
        request_reply(request, moves > 0 ? SAY_PUZZLE_BESIDE_A_GAME : SAY_LESSON_BESIDE_A_GAME,
                      .game = game->id);
    seat_code_give(request);
}

void command_puzzle(Request *request)
{
    int moves = puzzle_length(request);

    if (moves == 0)
        request_refuse(request, SAY_PUZZLE_LENGTHS, .from = PUZZLE_MOVES_MIN,
                       .to = PUZZLE_MOVES_MAX);
    else
        begin(request, moves);
}

void command_learn(Request *request)
{
    begin(request, 0);
}
