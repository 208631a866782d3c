#include "host/bot.h"

#include "ai/player.h"
#include "host/puzzle.h"
#include "host/referee.h"

typedef struct {
    AiJob job; /* Its id is the game's. */
    const AiPlayer *player;
    AiTask task;
    int step;
    int cell;
} Thought;

gboolean bot_holds(const Game *game, Side side)
{
    return game->level != NULL && game->seats[side].player == 0;
}

static void play(Host *host, int64_t id, int step, int cell)
{
    g_autoptr(Game) game = store_game_get(host->store, id);

    /* The move that it answers may have been rolled back. */
    if (game != NULL && game->status == GAME_RUNNING && game->step == step &&
        bot_holds(game, game->record.position.turn) &&
        position_check(&game->record.position, cell) == MOVE_LEGAL)
        referee_move(host, game, cell, 0);
    host_schedule_flush(host);
}

static bool think(AiJob *job, Mind *mind)
{
    Thought *thought = (Thought *)job;

    thought->task.milliseconds = job->milliseconds;
    thought->cell = thought->player->choose(mind, &thought->task, &job->stop);
    return true;
}

static void on_thought(const AiJob *job, void *host)
{
    const Thought *thought = (const Thought *)job;

    play(host, job->id, thought->step, thought->cell);
}

void bot_think(Host *host, const Game *game)
{
    Thought thought = {
        .job = {.id = game->id,
                .milliseconds = host->settings->thinking_ms,
                .work = think,
                .done = on_thought},
        .player = ai_player_or_default(game->level),
        .task = {game->record.position, host->world->random(host->world), 0},
        .step = game->step,
    };

    if (game_is_puzzle(game))
        play(host, game->id, game->step, puzzle_next_cell(game));
    else if (thought.player->instant)
        play(host, game->id, game->step, thought.player->choose(NULL, &thought.task, NULL));
    else
        ai_pool_start(host->pool, g_memdup2(&thought, sizeof thought));
}

void bot_resume(Host *host)
{
    g_autoptr(GArray) ids = store_games_awaiting_bot(host->store);

    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(Game) game = store_game_get(host->store, g_array_index(ids, int64_t, i));
        if (game != NULL)
            bot_think(host, game);
    }
}
