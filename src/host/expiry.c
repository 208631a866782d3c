#include "host/expiry.h"

#include "host/referee.h"

void expiry_run(Host *host, int64_t time)
{
    g_autoptr(GArray) ids = store_games_due(host->store, time);

    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(Game) game = store_game_get(host->store, g_array_index(ids, int64_t, i));
        if (game == NULL)
            continue;
        if (game->status == GAME_CHALLENGE)
            say_to_followers(host, game, NULL, SAY_CHALLENGE_EXPIRED, game->id);
        else
            say_to_followers(host, game, NULL, SAY_NEVER_BEGAN, game->id,
                             side_letter(game->record.position.turn));
        referee_call_off(host, game, ENDING_EXPIRED);
    }
}
