/* The forget command. */
#include "host/choose.h"
#include "host/referee.h"
#include "store/erasure.h"
#include "store/players.h"

enum {
    CONFIRM_MINUTES = 5
};

static void leave_games(Request *request)
{
    Host *host = request->host;
    g_autoptr(GPtrArray) games = store_games_of_player(host->store, request->player);

    for (guint i = 0; i < games->len; i++) {
        Game *game = games->pdata[i];
        if (record_both_moved(&game->record)) {
            referee_end(host, game, side_wins(side_other(game_side_of(game, request->player))),
                        ENDING_RESIGNED);
        } else {
            referee_call_off(host, game, ENDING_CANCELLED);
            say_to_followers(host, game, NULL, SAY_CANCELLED, game->id);
        }
    }
}

void command_forget(Request *request)
{
    Host *host = request->host;
    const char *word = request->line->arguments;
    gboolean confirms = g_ascii_strcasecmp(word, "yes") == 0;

    /* "forget no" and "forget it" take the question back. */
    if (!confirms && *word != '\0' && g_ascii_strcasecmp(word, "me") != 0) {
        store_player_set_forget_due(host->store, request->player, 0);
        request_reply(request, SAY_NOT_FORGOTTEN);
    } else if (!confirms ||
               store_player_forget_due(host->store, request->player) < host_now(host)) {
        store_player_set_forget_due(host->store, request->player,
                                    host_now(host) + CONFIRM_MINUTES * MINUTE);
        request_reply(request, SAY_CONFIRM_FORGET, CONFIRM_MINUTES);
    } else {
        leave_games(request);
        request_reply(request, SAY_FORGOTTEN);
        store_erase_player(host->store, request->player, SAY_FORMER_PLAYER);
        request->player = 0;
        host->is_erasing = TRUE;
    }
}
