#include "host/voice/links.h"

#include <inttypes.h>

#include "host/core/codes.h"

enum {
    KEY_LETTERS = 16
};

char *links_new_key(Core *core)
{
    return code_new_secret(core->world, KEY_LETTERS);
}

gboolean links_make_key(Core *core, Game *game)
{
    if (core->settings->web_url == NULL || game->key != NULL)
        return FALSE;
    game->key = links_new_key(core);
    return TRUE;
}

/* Anyone can have their chat watch a room's game, so to follow it is not enough. */
static gboolean is_played_in(const Game *game, const Place *place)
{
    return place->id == game->home || place->id == game->seats[SIDE_X].place ||
           place->id == game->seats[SIDE_O].place || game_seats(game, place->player);
}

/* A browser sends no fragment to the server, so the key is in no log and no link preview. */
char *links_to_game(const Core *core, const Game *game, const Place *place)
{
    const char *url = core->settings->web_url;

    if (url != NULL && game->key != NULL && is_played_in(game, place))
        return g_strdup_printf("%s/games/%" PRId64 "#%s", url, game->id, game->key);
    if (url != NULL && game_is_published(game))
        return g_strdup_printf("%s/games/%" PRId64, url, game->id);
    return NULL;
}

void links_add(Prose *prose, const char *gap, const Core *core, const Game *game,
               const Place *place)
{
    g_autofree char *link = links_to_game(core, game, place);

    if (link != NULL)
        prose_add(prose, gap, SAY_LIVE_BOARD, .link = link);
}

void links_add_tournament(Prose *prose, const Core *core, const Tournament *tournament)
{
    if (core->settings->web_url == NULL)
        return;

    g_autofree char *link = g_strdup_printf(
        "%s/tournaments/%" PRId64 "#%s", core->settings->web_url, tournament->id, tournament->key);
    prose_add(prose, "\n", SAY_TOURNAMENT_PAGE, .link = link);
}

char *links_to_sign_in(const Core *core, const char *ticket)
{
    return g_strconcat(core->settings->web_url, "/#", ticket, NULL);
}
