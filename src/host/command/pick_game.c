#include "host/command/pick_game.h"

#include "base/text.h"
#include "host/core/players.h"
#include "host/voice/bans.h"
#include "host/voice/names.h"
#include "host/voice/whispers.h"
#include "store/follows.h"
#include "store/outbox.h"
#include "store/places.h"
#include "store/players.h"

enum {
    NUMBERS_SHOWN = 8,
    ROOM_GAMES_SEARCHED = 200,
    FINISHED_GAMES_SEARCHED = 10,
};

gboolean pick_is_any(const Game *game G_GNUC_UNUSED, const Request *request G_GNUC_UNUSED)
{
    return TRUE;
}

gboolean pick_is_senders(const Game *game, const Request *request)
{
    return game_seats(game, request->player);
}

gboolean pick_is_senders_turn(const Game *game, const Request *request)
{
    return game_awaits(game, request->player);
}

void pick_filter(GPtrArray *games, GameTest *test, const Request *request)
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

char *pick_numbers(const Request *request, const GPtrArray *games, Sentence conjunction)
{
    Audience audience = request_audience(request);
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int64_t));
    g_auto(GStrv) numbers = g_new0(char *, NUMBERS_SHOWN + 1);

    for (guint i = 0; i < games->len; i++)
        g_array_append_val(ids, ((const Game *)games->pdata[i])->id);
    g_array_sort(ids, by_number);
    for (guint i = 0; i < ids->len && i < NUMBERS_SHOWN; i++)
        numbers[i] = lang_text(audience, SAY_GAME_NUMBER, .game = g_array_index(ids, int64_t, i));
    if (ids->len <= NUMBERS_SHOWN)
        return lang_list(audience, (const char *const *)numbers, conjunction);

    g_autofree char *shown = g_strjoinv(", ", numbers);
    return lang_text(audience, SAY_LIST_AND_MORE, .list = shown, .count = ids->len - NUMBERS_SHOWN);
}

Viewer pick_viewer(const Request *request)
{
    return (Viewer){request->place->id, request->event->place.private, request->player};
}

gboolean pick_is_here(const Game *game, const Request *request)
{
    gboolean is_secret =
        game->private && !request->event->place.private && !game_seats(game, request->player);
    Following how = {0};

    if (game->home == request->place->id)
        return !is_secret;
    return store_is_followed(request->core->store, game->id, request->place->id, &how) &&
           (!is_secret || how.public);
}

gboolean pick_may_see(const Game *game, const Request *request)
{
    if (request->event->sender.guest)
        return game_seats(game, request->player);
    return !game->private || pick_is_here(game, request) ||
           (request->place->direct && game_seats(game, request->player));
}

Game *pick_visible(Request *request, int64_t id)
{
    g_autoptr(Game) game = store_game_get(request->core->store, id);

    if (game != NULL && pick_may_see(game, request))
        return g_steal_pointer(&game);
    if (id == LINE_NO_SUCH_GAME)
        request_refuse(request, SAY_NO_SUCH_NUMBER);
    else if (store_game_is_damaged(request->core->store, id, pick_viewer(request)))
        request_refuse(request, SAY_GAME_DAMAGED, .game = id);
    else
        request_refuse(request, SAY_NO_SUCH_GAME, .game = id);
    return NULL;
}

gboolean pick_is_in_thread(const Game *game, const Request *request)
{
    return store_is_followed_in_thread(request->core->store, game->id, request->place);
}

gboolean pick_prefer(GPtrArray *games, GameTest *test, const Request *request)
{
    gboolean any = FALSE;

    for (guint i = 0; i < games->len && !any; i++)
        any = test(games->pdata[i], request);
    if (any && games->len > 1)
        pick_filter(games, test, request);
    return any;
}

GPtrArray *pick_own(const Request *request, GameTest *test)
{
    GPtrArray *games = store_games_of_player(request->core->store, request->player);

    pick_filter(games, test, request);
    if (!pick_prefer(games, pick_is_here, request) && !request->place->direct)
        g_ptr_array_set_size(games, 0);
    if (games->len > 1)
        pick_prefer(games, pick_is_in_thread, request);
    return games;
}

/* Whether the seat is another player's, who has the sender's name and a seat code that works here.
 */
static gboolean seat_may_be_senders(const Request *request, const Seat *seat)
{
    return seat->player != request->player &&
           g_strcmp0(seat->label, request->event->sender.name) == 0 &&
           store_player_has_seat_code(request->core->store, seat->player,
                                      whispers_room(request->core, request->place));
}

/* Refuses someone who has the name of one of the game's players, in a room that cannot tell whether
 * they are that player. */
static gboolean refuse_namesake(Request *request, const Game *game)
{
    if (game_seats(game, request->player) || !(seat_may_be_senders(request, &game->seats[SIDE_X]) ||
                                               seat_may_be_senders(request, &game->seats[SIDE_O])))
        return FALSE;

    g_autofree char *name = text_inert(request->event->sender.name);
    request_refuse_once(request, request->chat->realm != NULL ? SAY_PROVE_NICK : SAY_PROVE_SEAT,
                        .name = name, .game = game->id,
                        .direct_prefix = whispers_prefix(request->core, request->place));
    return TRUE;
}

gboolean pick_refuse_namesake(Request *request, GameStatus status)
{
    g_autoptr(GPtrArray) games = store_games_in_place(request->core->store, pick_viewer(request),
                                                      status, ROOM_GAMES_SEARCHED);

    for (guint i = 0; i < games->len; i++) {
        if (refuse_namesake(request, games->pdata[i]))
            return TRUE;
    }
    return FALSE;
}

gboolean pick_is_played_from_a_direct_chat(const Game *game, const Request *request)
{
    g_autoptr(GPtrArray) places = store_places_following(request->core->store, game->id);

    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        if (place->room == NULL && game_seats(game, place->player))
            return TRUE;
    }
    return FALSE;
}

/* A spectator who replies to a board with a cell is discussing it. */
static void refuse_spectator(Request *request, const Game *game)
{
    request->refused = TRUE;
    if (request->line->is_tentative)
        return;

    g_autofree char *name =
        names_shown(request->core, game, game->record.position.turn, request->place);

    if (game->kind == GAME_TOGETHER)
        request_refuse_once(
            request, game->home == request->place->id ? SAY_ONLY_VOTES : SAY_ONLY_ITS_ROOM_VOTES,
            .game = game->id);
    else if (!pick_is_here(game, request))
        request_refuse_once(request, SAY_NOT_YOURS, .game = game->id);
    else if (request_hides_addresses(request) && pick_is_played_from_a_direct_chat(game, request))
        request_refuse_once(request, SAY_WATCHING_BY_NICK, .game = game->id, .name = name);
    else
        request_refuse_once(request, SAY_WATCHING, .game = game->id, .name = name);
}

static gboolean is_challenge(const Game *game, const Request *request)
{
    (void)request;
    return game->status == GAME_CHALLENGE;
}

gboolean pick_is_running(const Game *game, const Request *request)
{
    (void)request;
    return game->status == GAME_RUNNING;
}

gboolean pick_refuse_damaged(Request *request)
{
    int64_t id = store_game_damaged_of(request->core->store, pick_viewer(request));

    if (id != 0)
        request_refuse(request, SAY_GAME_DAMAGED, .game = id);
    return id != 0;
}

static void refuse_for_want_of_a_game(Request *request)
{
    if (pick_refuse_damaged(request) || pick_refuse_namesake(request, GAME_RUNNING))
        return;

    g_autoptr(GPtrArray) challenges = pick_own(request, is_challenge);
    g_autoptr(GPtrArray) others =
        store_games_in_place(request->core->store, pick_viewer(request), GAME_RUNNING, 1);
    g_autoptr(Game) last = pick_last_own(request);
    if (last != NULL && last->ending == ENDING_ON_TIME &&
        core_now(request->core) - last->updated < MINUTE)
        request_refuse(request, SAY_ENDED_ON_TIME, .game = last->id);
    else if (challenges->len > 0)
        request_refuse(request, SAY_NOT_BEGUN, .game = ((Game *)challenges->pdata[0])->id);
    else if (others->len > 0)
        refuse_spectator(request, others->pdata[0]);
    else if (request->place->direct && request->event->sender.fleeting && last == NULL)
        request_refuse_once(request, SAY_NO_GAME_OR_LOST_SEAT);
    else
        request_refuse_once(request, SAY_NO_GAME);
}

/* Whether the sender may act as a player of the game from here. Refuses if not. */
static gboolean may_play(Request *request, const Game *game)
{
    if (game->status == GAME_OVER)
        request_refuse_once(request, SAY_ALREADY_OVER, .game = game->id);
    else if (game->status == GAME_CHALLENGE && game_seats(game, request->player))
        request_refuse(request, SAY_NOT_BEGUN, .game = game->id);
    else if (game->status == GAME_CHALLENGE)
        request_refuse_once(request, SAY_NOT_BEGUN, .game = game->id);
    else if (!game_seats(game, request->player) && !refuse_namesake(request, game))
        refuse_spectator(request, game);
    else if (!request->refused && !request->place->direct && !pick_is_here(game, request))
        request_refuse(request, SAY_ELSEWHERE, .game = game->id);
    return !request->refused;
}

GPtrArray *pick_running(Request *request, int64_t id)
{
    if (id != 0) {
        g_autoptr(Game) game = pick_visible(request, id);
        if (game == NULL || !may_play(request, game))
            return NULL;

        GPtrArray *one = g_ptr_array_new_with_free_func((GDestroyNotify)game_free);
        g_ptr_array_add(one, g_steal_pointer(&game));
        return one;
    }

    g_autoptr(GPtrArray) games = pick_own(request, pick_is_running);
    if (games->len > 0)
        return g_steal_pointer(&games);
    refuse_for_want_of_a_game(request);
    return NULL;
}

Game *pick_only(Request *request, GPtrArray *games)
{
    if (games->len == 1)
        return g_ptr_array_steal_index(games, 0);

    g_autofree char *numbers = pick_numbers(request, games, SAY_LIST_OR);
    request_refuse(request, SAY_WHICH, .list = numbers, .command = request->line->command->name,
                   .game = ((Game *)games->pdata[0])->id);
    return NULL;
}

Game *pick_to_end(Request *request, GPtrArray *games, gboolean named)
{
    g_autoptr(Game) game = pick_only(request, games);

    if (game == NULL || named || pick_is_here(game, request))
        return g_steal_pointer(&game);
    request_refuse(request, SAY_NAME_TO_END, .game = game->id,
                   .command = request->line->command->name);
    return NULL;
}

Game *pick_last_own(const Request *request)
{
    g_autoptr(GPtrArray) games =
        store_games_finished(request->core->store, request->player, NULL, FINISHED_GAMES_SEARCHED);
    gboolean any = pick_prefer(games, pick_is_here, request);

    return any || (request->place->direct && games->len > 0) ? g_ptr_array_steal_index(games, 0)
                                                             : NULL;
}

Game *pick_likeliest(const Request *request)
{
    Store *store = request->core->store;
    g_autoptr(GPtrArray) games = pick_own(request, pick_is_running);

    for (guint i = 0; i < games->len; i++) {
        if (game_awaits(games->pdata[i], request->player))
            return g_ptr_array_steal_index(games, i);
    }
    if (games->len == 0) {
        g_ptr_array_unref(games);
        games = store_games_in_place(store, pick_viewer(request), GAME_RUNNING, 1);
    }
    return games->len > 0 ? g_ptr_array_steal_index(games, 0)
                          : store_game_last_finished(store, pick_viewer(request));
}

Game *pick_to_look_back(Request *request, int64_t id)
{
    g_autoptr(Game) game = id != 0 ? pick_visible(request, id) : pick_last_own(request);

    if (game == NULL && id == 0)
        game = store_game_last_finished(request->core->store, pick_viewer(request));
    if (game == NULL && id == 0)
        request_refuse(request, SAY_NOTHING_FINISHED, .command = request->line->command->name);
    else if (game != NULL && game->status == GAME_CHALLENGE)
        request_refuse(request, SAY_NOT_BEGUN, .game = game->id);
    else if (game != NULL && game_is_puzzle(game))
        request_refuse(request, SAY_IS_A_PUZZLE, .game = game->id);
    else if (game != NULL && game->status == GAME_OVER && game->result == OUTCOME_OPEN &&
             game->step == 0)
        request_refuse(request, SAY_CALLED_OFF, .game = game->id);
    return request->refused ? NULL : g_steal_pointer(&game);
}

int64_t pick_answered(const Request *request, int *step)
{
    int64_t game = 0;
    int shown_step = 0;

    if (request->reply_to != NULL)
        store_shown_find(request->core->store, request->place->id, request->reply_to, &game,
                         &shown_step);
    if (step != NULL)
        *step = shown_step;
    return game;
}

int64_t pick_named(const Request *request)
{
    return request->line->game != 0 ? request->line->game : pick_answered(request, NULL);
}

void pick_follow(const Request *request, const Game *game)
{
    Store *store = request->core->store;

    if (!request_is_from_page(request)) {
        store_unfollow_others(store, game->id, request->place->id, request->player);
        if (game->home != request->place->id)
            store_follow(store, game, request->place, (Following){.guest = request->player});
    }
    bans_apply(request->core, game, request->player, request->place);
}

gboolean pick_is_sender_awaited(const Request *request)
{
    return players_is_awaited(request->core, players_find(request->core, &request->event->sender),
                              request->place, FALSE);
}
