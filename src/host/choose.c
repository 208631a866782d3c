#include "host/choose.h"

#include "base/text.h"
#include "host/people.h"
#include "host/seat.h"
#include "host/whisper.h"
#include "store/follows.h"

enum {
    NUMBERS_SHOWN = 8,
    ROOM_GAMES_SEARCHED = 200,
    FINISHED_GAMES_SEARCHED = 10,
};

gboolean game_seats(const Game *game, int64_t player)
{
    return player != 0 &&
           (game->seats[SIDE_X].player == player || game->seats[SIDE_O].player == player);
}

gboolean game_awaits(const Game *game, int64_t player)
{
    Side side =
        game->status == GAME_CHALLENGE ? side_other(game->challenger) : game->record.position.turn;

    return game->status != GAME_OVER && player != 0 && game->seats[side].player == player;
}

Side game_side_of(const Game *game, int64_t player)
{
    return game->seats[SIDE_X].player == player ? SIDE_X : SIDE_O;
}

gboolean choose_is_senders(const Game *game, const Request *request)
{
    return game_seats(game, request->player);
}

gboolean choose_is_senders_turn(const Game *game, const Request *request)
{
    return game_awaits(game, request->player);
}

void choose_filter(GPtrArray *games, GameTest *test, const Request *request)
{
    for (guint i = games->len; i-- > 0;) {
        if (!test(games->pdata[i], request))
            g_ptr_array_remove_index(games, i);
    }
}

static int by_number(gconstpointer a, gconstpointer b)
{
    int64_t left = *(const int64_t *)a;
    int64_t right = *(const int64_t *)b;

    return (left > right) - (left < right);
}

char *choose_numbers(const GPtrArray *games, const char *conjunction)
{
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int64_t));
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < games->len; i++)
        g_array_append_val(ids, ((const Game *)games->pdata[i])->id);
    g_array_sort(ids, by_number);
    for (guint i = 0; i < ids->len && i < NUMBERS_SHOWN; i++) {
        if (i > 0 && i + 1 == ids->len)
            g_string_append_printf(text, " %s ", conjunction);
        else if (i > 0)
            g_string_append(text, ", ");
        g_string_append_printf(text, GAME, g_array_index(ids, int64_t, i));
    }
    if (ids->len > NUMBERS_SHOWN)
        g_string_append_printf(text, " " SAY_AND_MORE, (int64_t)ids->len - NUMBERS_SHOWN);
    return g_string_free(text, FALSE);
}

Viewer choose_viewer(const Request *request)
{
    return (Viewer){request->place->id, request->event->place.private, request->player};
}

gboolean choose_is_here(const Game *game, const Request *request)
{
    gboolean is_secret =
        game->private && !request->event->place.private && !game_seats(game, request->player);
    Following how = {0};

    if (game->home == request->place->id)
        return !is_secret;
    return store_is_followed(request->host->store, game->id, request->place->id, &how) &&
           (!is_secret || how.public);
}

gboolean choose_may_see(const Game *game, const Request *request)
{
    return !game->private || choose_is_here(game, request) ||
           (request->place->direct && game_seats(game, request->player));
}

Game *choose_visible(Request *request, int64_t id)
{
    g_autoptr(Game) game = store_game_get(request->host->store, id);

    if (game != NULL && choose_may_see(game, request))
        return g_steal_pointer(&game);
    if (id == LINE_NO_SUCH_GAME)
        request_refuse(request, SAY_NO_SUCH_NUMBER);
    else
        request_refuse(request, SAY_NO_SUCH_GAME, id);
    return NULL;
}

static gboolean is_in_thread(const Game *game, const Request *request)
{
    return store_is_followed_in_thread(request->host->store, game->id, request->place);
}

gboolean choose_prefer(GPtrArray *games, GameTest *test, const Request *request)
{
    gboolean any = FALSE;

    for (guint i = 0; i < games->len && !any; i++)
        any = test(games->pdata[i], request);
    if (any && games->len > 1)
        choose_filter(games, test, request);
    return any;
}

GPtrArray *choose_own(const Request *request, GameTest *test)
{
    GPtrArray *games = store_games_of_player(request->host->store, request->player);

    choose_filter(games, test, request);
    if (!choose_prefer(games, choose_is_here, request) && !request->place->direct)
        g_ptr_array_set_size(games, 0);
    if (games->len > 1)
        choose_prefer(games, is_in_thread, request);
    return games;
}

/* Someone with a player's name, in a room that cannot tell whether they are that player. */
static gboolean refuse_namesake(Request *request, const Game *game)
{
    if (game_seats(game, request->player) || !(seat_may_be_senders(request, &game->seats[SIDE_X]) ||
                                               seat_may_be_senders(request, &game->seats[SIDE_O])))
        return FALSE;

    g_autofree char *name = text_inert(request->event->sender.name);
    request_refuse_once(request, request->chat->realm != NULL ? SAY_PROVE_NICK : SAY_PROVE_SEAT,
                        name, game->id, whisper_prefix(request));
    return TRUE;
}

gboolean choose_refuse_namesake(Request *request, GameStatus status)
{
    g_autoptr(GPtrArray) games = store_games_in_place(request->host->store, choose_viewer(request),
                                                      status, ROOM_GAMES_SEARCHED);

    for (guint i = 0; i < games->len; i++) {
        if (refuse_namesake(request, games->pdata[i]))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_played_from_a_direct_chat(const Game *game, const Request *request)
{
    g_autoptr(GPtrArray) places = store_places_following(request->host->store, game->id);

    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        if (place->room == NULL && game_seats(game, place->player))
            return TRUE;
    }
    return FALSE;
}

static void refuse_spectator(Request *request, const Game *game)
{
    g_autofree char *name =
        people_name(request->host, game, game->record.position.turn, request->place);

    if (!choose_is_here(game, request))
        request_refuse_once(request, SAY_NOT_YOURS, game->id);
    else if (request_hides_addresses(request) && is_played_from_a_direct_chat(game, request))
        request_refuse_once(request, SAY_WATCHING_BY_NICK, game->id, name);
    else
        request_refuse_once(request, SAY_WATCHING, game->id, name);
}

static gboolean is_challenge(const Game *game, const Request *request)
{
    (void)request;
    return game->status == GAME_CHALLENGE;
}

gboolean choose_is_running(const Game *game, const Request *request)
{
    (void)request;
    return game->status == GAME_RUNNING;
}

static void refuse_for_want_of_a_game(Request *request)
{
    if (choose_refuse_namesake(request, GAME_RUNNING))
        return;

    g_autoptr(GPtrArray) challenges = choose_own(request, is_challenge);
    g_autoptr(GPtrArray) others =
        store_games_in_place(request->host->store, choose_viewer(request), GAME_RUNNING, 1);
    g_autoptr(Game) last = choose_last_own(request);
    if (last != NULL && last->ending == ENDING_ON_TIME &&
        host_now(request->host) - last->updated < MINUTE)
        request_refuse(request, SAY_ENDED_ON_TIME, last->id);
    else if (challenges->len > 0)
        request_refuse(request, SAY_NOT_BEGUN, ((Game *)challenges->pdata[0])->id);
    else if (others->len > 0)
        refuse_spectator(request, others->pdata[0]);
    else if (request->place->direct && request->event->sender.fleeting && last == NULL)
        request_refuse_once(request, SAY_NO_GAME SAY_HAD_A_GAME);
    else
        request_refuse_once(request, SAY_NO_GAME);
}

static gboolean may_play(Request *request, const Game *game)
{
    if (game->status == GAME_OVER)
        request_refuse_once(request, SAY_ALREADY_OVER, game->id);
    else if (game->status == GAME_CHALLENGE && game_seats(game, request->player))
        request_refuse(request, SAY_NOT_BEGUN, game->id);
    else if (game->status == GAME_CHALLENGE)
        request_refuse_once(request, SAY_NOT_BEGUN, game->id);
    else if (!game_seats(game, request->player) && !refuse_namesake(request, game))
        refuse_spectator(request, game);
    else if (!request->refused && !request->place->direct && !choose_is_here(game, request))
        request_refuse(request, SAY_ELSEWHERE, game->id);
    return !request->refused;
}

GPtrArray *choose_running(Request *request, int64_t id)
{
    if (id != 0) {
        g_autoptr(Game) game = choose_visible(request, id);
        if (game == NULL || !may_play(request, game))
            return NULL;

        GPtrArray *one = g_ptr_array_new_with_free_func((GDestroyNotify)game_free);
        g_ptr_array_add(one, g_steal_pointer(&game));
        return one;
    }

    g_autoptr(GPtrArray) games = choose_own(request, choose_is_running);
    if (games->len > 0)
        return g_steal_pointer(&games);
    refuse_for_want_of_a_game(request);
    return NULL;
}

Game *choose_only(Request *request, GPtrArray *games)
{
    if (games->len == 1)
        return g_ptr_array_steal_index(games, 0);

    g_autofree char *numbers = choose_numbers(games, SAY_OR);
    request_refuse(request, SAY_WHICH, numbers, request->line->command->name,
                   ((Game *)games->pdata[0])->id);
    return NULL;
}

Game *choose_to_end(Request *request, GPtrArray *games, gboolean named)
{
    g_autoptr(Game) game = choose_only(request, games);

    if (game == NULL || named || choose_is_here(game, request))
        return g_steal_pointer(&game);
    request_refuse(request, SAY_NAME_TO_END, game->id, request->line->command->name, game->id);
    return NULL;
}

Game *choose_last_own(const Request *request)
{
    g_autoptr(GPtrArray) games =
        store_games_finished(request->host->store, request->player, NULL, FINISHED_GAMES_SEARCHED);
    gboolean any = choose_prefer(games, choose_is_here, request);

    return any || (request->place->direct && games->len > 0) ? g_ptr_array_steal_index(games, 0)
                                                             : NULL;
}

Game *choose_to_look_back(Request *request, int64_t id)
{
    g_autoptr(Game) game = id != 0 ? choose_visible(request, id) : choose_last_own(request);

    if (game == NULL && id == 0)
        game = store_game_last_finished(request->host->store, choose_viewer(request));
    if (game == NULL && id == 0)
        request_refuse(request, SAY_NOTHING_FINISHED, request->line->command->name);
    else if (game != NULL && game->status == GAME_CHALLENGE)
        request_refuse(request, SAY_NOT_BEGUN, game->id);
    else if (game != NULL && game_is_puzzle(game))
        request_refuse(request, SAY_IS_A_PUZZLE, game->id);
    else if (game != NULL && game->status == GAME_OVER && game->result == OUTCOME_OPEN &&
             game->step == 0)
        request_refuse(request, SAY_CALLED_OFF, game->id);
    return request->refused ? NULL : g_steal_pointer(&game);
}

int64_t choose_answered(const Request *request, int *step)
{
    int64_t game = 0;
    int shown_step = 0;

    if (request->reply_to != NULL)
        store_shown_find(request->host->store, request->place->id, request->reply_to, &game,
                         &shown_step);
    if (step != NULL)
        *step = shown_step;
    return game;
}

int64_t choose_named(const Request *request)
{
    return request->line->game != 0 ? request->line->game : choose_answered(request, NULL);
}

void choose_follow(const Request *request, const Game *game)
{
    Store *store = request->host->store;

    store_unfollow_others(store, game->id, request->place->id, request->player);
    if (game->home != request->place->id)
        store_follow(store, game, request->place, (Following){.guest = request->player});
}

gboolean choose_is_awaited(Host *host, const Place *place, int64_t player)
{
    g_autoptr(GPtrArray) games = store_games_of_player(host->store, player);

    for (guint i = 0; i < games->len; i++) {
        const Game *game = games->pdata[i];
        if (game_awaits(game, player) && store_is_followed(host->store, game->id, place->id, NULL))
            return TRUE;
    }
    return FALSE;
}
