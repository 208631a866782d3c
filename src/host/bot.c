#include "host/bot.h"

#include "host/referee.h"

const AiPlayer *bot_find_level(const char *name)
{
    for (const AiPlayer *const *player = ai_players; name != NULL && *player != NULL; player++) {
        if (g_ascii_strcasecmp((*player)->level, name) == 0)
            return *player;
    }
    return NULL;
}

gboolean bot_holds(const Game *game, Side side)
{
    return game->level != NULL && game->seats[side].player == 0;
}

void bot_think(Host *host, const Game *game)
{
    const AiPlayer *player = bot_find_level(game->level);
    AiTask task = {game->record.position, host->world->random(host->world)};

    ai_pool_start(host->pool, game->id, player != NULL ? player : ai_players[0], &task);
}

void bot_resume(Host *host)
{
    g_autoptr(GArray) ids = store_games_awaiting_bot(host->store);

    host->bot_is_behind = FALSE;
    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(Game) game = store_game_get(host->store, g_array_index(ids, int64_t, i));
        if (game != NULL)
            bot_think(host, game);
    }
}

void bot_on_move(void *data, int64_t id, int cell)
{
    Host *host = data;
    g_autoptr(Game) game = store_game_get(host->store, id);

    /* The move that it answers may have been rolled back. */
    if (game != NULL && game->status == GAME_RUNNING &&
        bot_holds(game, game->record.position.turn) &&
        position_check(&game->record.position, cell) == MOVE_LEGAL)
        referee_move(host, game, cell, 0);
    host_schedule_flush(host);
}
