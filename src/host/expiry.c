#include "host/expiry.h"

#include "host/referee.h"

/* An account that another process serves may have anything waiting for it. */
static gboolean is_heard_until(Host *host, const Place *place, int64_t time)
{
    Chat *chat = courier_chat(host->courier, place->account);

    return chat != NULL &&
           (chat->ops->heard_until == NULL || chat->ops->heard_until(chat, place->address) >= time);
}

static gboolean may_yet_be_answered(Host *host, const Game *game, const Place *current)
{
    if (host_now(host) - game->due > COMMAND_AGE_MAX)
        return FALSE;

    g_autoptr(GPtrArray) places = store_places_following(host->store, game->id);
    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        if ((current == NULL || place->id != current->id) &&
            !is_heard_until(host, place, game->due))
            return TRUE;
    }
    return FALSE;
}

void expiry_run(Host *host, int64_t time, const Place *current)
{
    g_autoptr(GArray) ids = store_games_due(host->store, time);

    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(Game) game = store_game_get(host->store, g_array_index(ids, int64_t, i));
        if (game == NULL || may_yet_be_answered(host, game, current))
            continue;
        if (game->status == GAME_CHALLENGE)
            say_to_followers(host, game, NULL, SAY_CHALLENGE_EXPIRED, game->id);
        else
            say_to_followers(host, game, NULL, SAY_NEVER_BEGAN, game->id,
                             side_letter(game->record.position.turn));
        referee_call_off(host, game, ENDING_EXPIRED);
    }
}
