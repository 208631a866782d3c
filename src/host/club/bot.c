#include "host/club/bot.h"

#include "ai/player.h"
#include "host/club/referee.h"
#include "host/core/wall_clock.h"
#include "store/games.h"

/* The search for one move. */
typedef struct {
    AiJob job; /* Its id is the game's. */
    const AiPlayer *player;
    AiTask task;
    int step;
    int cell;
} Search;

static gboolean awaits_bot(const Game *game)
{
    return game != NULL && game->status == GAME_RUNNING && game_bot_is_on_turn(game);
}

static bool search_on_worker(AiJob *job, Mind *mind)
{
    Search *search = (Search *)job;

    search->task.milliseconds = job->milliseconds;
    search->cell = search->player->choose(mind, &search->task, &job->stop);
    return true;
}

static void on_searched(const AiJob *job, void *data)
{
    Core *core = data;
    const Search *search = (const Search *)job;

    wall_clock_follow(core);

    g_autoptr(Game) game = store_game_get(core->store, job->id);
    /* The move that the bot was answering may have been rolled back since. */
    if (awaits_bot(game) && game->step == search->step &&
        position_check(&game->record.position, search->cell) == MOVE_LEGAL)
        referee_move(core, game, search->cell, 0);
    core->wake(core);
}

static void take_turn(Core *core, Game *game)
{
    Search search = {
        .job = {.id = game->id,
                .milliseconds = core->settings->thinking_ms,
                .work = search_on_worker,
                .done = on_searched},
        .player = ai_player_or_default(game->level),
        .task = {game->record.position, core->world->random(core->world), 0},
        .step = game->step,
    };

    if (game_is_puzzle(game))
        referee_move(core, game, game_puzzle_next_cell(game), 0);
    else if (search.player->instant)
        referee_move(core, game, search.player->choose(NULL, &search.task, NULL), 0);
    else
        ai_pool_start(core->pool, g_memdup2(&search, sizeof search));
}

void bot_take_turns(Core *core)
{
    for (guint i = 0; i < core->bot_turns->len; i++) {
        g_autoptr(Game) game =
            store_game_get(core->store, g_array_index(core->bot_turns, int64_t, i));
        if (awaits_bot(game))
            take_turn(core, game);
    }
    g_array_set_size(core->bot_turns, 0);
}

void bot_resume(Core *core)
{
    g_autoptr(GArray) ids = store_games_awaiting_bot(core->store);

    g_array_append_vals(core->bot_turns, ids->data, ids->len);
    bot_take_turns(core);
}
