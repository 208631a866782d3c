/* The watch, unwatch and open commands. */
#include "host/command/handlers.h"
#include "host/command/pestering.h"
#include "host/command/pick_game.h"
#include "host/voice/announce.h"
#include "host/voice/caption.h"
#include "host/voice/quiet_rooms.h"
#include "store/follows.h"
#include "store/games.h"
#include "store/places.h"

enum {
    FOLLOWERS_MAX = 100,
    GAMES_SEARCHED = 200,
};

static gboolean is_elsewhere(const Game *game, const Request *request)
{
    return pick_is_running(game, request) && !pick_is_here(game, request);
}

/* With no number, a direct chat means the sender's own game. */
static Game *pick_to_watch(Request *request)
{
    if (request->line->game != 0)
        return pick_visible(request, request->line->game);

    g_autoptr(GPtrArray) games = pick_own(request, is_elsewhere);
    if (games->len > 0)
        return pick_only(request, games);
    request_refuse(request, SAY_WATCH_WHICH);
    return NULL;
}

static gboolean may_watch(Request *request, const Game *game)
{
    Store *store = request->core->store;
    Following how = {0};

    if (game->status != GAME_RUNNING)
        request_refuse(request, game->status == GAME_OVER ? SAY_OVER_TO_WATCH : SAY_NOT_BEGUN,
                       .game = game->id);
    else if (game_is_puzzle(game) && !game_seats(game, request->player))
        request_refuse(request, SAY_IS_A_PUZZLE, .game = game->id);
    else if (store_is_followed(store, game->id, request->place->id, &how) && how.guest == 0)
        request_refuse(request, SAY_SHOWN_ALREADY, .game = game->id);
    else if (!game_seats(game, request->player) &&
             store_follower_count(store, game->id) >= FOLLOWERS_MAX)
        request_refuse(request, SAY_TOO_MANY_WATCHERS, .game = game->id, .count = FOLLOWERS_MAX);
    return !request->refused;
}

void command_watch(Request *request)
{
    g_autoptr(Game) game = request_moderates(request) ? pick_to_watch(request) : NULL;

    if (game == NULL || !may_watch(request, game))
        return;
    store_follow(request->core->store, game, request->place, (Following){0});
    if (place_is_quiet(request->place)) {
        request_reply(request, SAY_RESULT_WILL_COME, .game = game->id);
        return;
    }
    quiet_rooms_open_thread(request->core, game, request->place);

    g_autoptr(Place) follower =
        store_place_following(request->core->store, game->id, request->place->id);
    announce_in(request->core, game, follower != NULL ? follower : request->place,
                OCCASION_INTRODUCTION);
}

static gboolean is_meant(const Game *game, const Request *request)
{
    int64_t named = pick_named(request);

    return named == 0 || named == game->id;
}

static gboolean is_only_watched(const Game *game, const Request *request)
{
    int64_t here = request->place->id;

    return game->home != here && game->seats[SIDE_X].place != here &&
           game->seats[SIDE_O].place != here;
}

void command_unwatch(Request *request)
{
    if (!request_moderates(request))
        return;

    /* Whoever may stop a game's boards may do so though the game is no longer theirs to see. */
    Viewer viewer = {request->place->id, TRUE, request->player};
    g_autoptr(GPtrArray) games =
        store_games_in_place(request->core->store, viewer, GAME_RUNNING, GAMES_SEARCHED);
    pick_filter(games, is_meant, request);
    if (!pick_prefer(games, is_only_watched, request)) {
        request_refuse(request, games->len > 0 ? SAY_PLAYED_HERE : SAY_NOT_WATCHING);
        return;
    }

    g_autoptr(Game) game = pick_only(request, games);
    if (game == NULL)
        return;
    store_unfollow(request->core->store, game->id, request->place->id);
    request_reply(request, SAY_UNWATCHED, .game = game->id);
}

static gboolean is_private(const Game *game, const Request *request G_GNUC_UNUSED)
{
    return game->private;
}

static Game *pick_to_open(Request *request)
{
    int64_t named = pick_named(request);

    if (named != 0)
        return pick_visible(request, named);

    g_autoptr(GPtrArray) running = pick_own(request, pick_is_running);
    Game *last = running->len == 0 ? pick_last_own(request) : NULL;
    if (last != NULL)
        return last;

    g_autoptr(GPtrArray) games = pick_running(request, 0);
    if (games == NULL)
        return NULL;
    pick_prefer(games, is_private, request);
    return pick_only(request, games);
}

/* The sides that have agreed. Chats can watch a public room's game anyway, so to open that is only
 * to list it on the web. */
static unsigned *agreement_of(Game *game)
{
    return game->private ? &game->opened : &game->listed;
}

static Sentence news_of_opening(const Request *request)
{
    return request->core->settings->web_url != NULL ? SAY_OPENED_ON_THE_WEB : SAY_OPENED;
}

/* A game opens once both players have agreed. The bot always agrees. */
static void agree_to_open(Request *request, Game *game)
{
    Side other = game_side_against(game, request->player);
    unsigned *agreed = agreement_of(game);

    *agreed |= game_bot_plays(game, other) ? BOTH_SIDES : 1U << side_other(other);
    game->private = game->private && *agreed != BOTH_SIDES;
    store_game_save(request->core->store, game);
    if (*agreed == BOTH_SIDES) {
        if (!announce_to_side(request->core, game, other, request->place, news_of_opening(request),
                              .game = game->id))
            request_reply(request, news_of_opening(request), .game = game->id);
    } else {
        pestering_tell_opponent(request, game, SAY_ASKED_TO_OPEN, SAY_OPENS_ONCE_AGREED);
    }
}

void command_open(Request *request)
{
    g_autoptr(Game) game = pick_to_open(request);

    if (game == NULL)
        return;
    if (!game_seats(game, request->player))
        request_refuse_once(request, SAY_NOT_YOURS, .game = game->id);
    else if (game->status == GAME_CHALLENGE)
        request_refuse(request, SAY_NOT_BEGUN, .game = game->id);
    else if (!game->private &&
             (request->core->settings->web_url == NULL || game_is_published(game)))
        request_refuse(request, news_of_opening(request), .game = game->id);
    else if (game->level == NULL &&
             game->seats[game_side_against(game, request->player)].identity == NULL)
        request_refuse(request, SAY_OPPONENT_GONE);
    else if (*agreement_of(game) & 1U << game_side_of(game, request->player))
        request_refuse(request, SAY_OPENS_ONCE_AGREED, .game = game->id);
    else
        agree_to_open(request, game);
}
