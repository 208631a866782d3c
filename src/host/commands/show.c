/* The board and games commands. */
#include "host/announce.h"
#include "host/choose.h"
#include "host/people.h"
#include "host/whisper.h"

enum {
    GAMES_LISTED = 10
};

/* The sender's own, one on their turn first; else the latest of this place. */
static Game *likeliest_game(const Request *request)
{
    Store *store = request->host->store;
    g_autoptr(GPtrArray) games = choose_own(request, choose_is_running);

    for (guint i = 0; i < games->len; i++) {
        if (game_awaits(games->pdata[i], request->player))
            return g_ptr_array_steal_index(games, i);
    }
    if (games->len == 0) {
        g_ptr_array_unref(games);
        games = store_games_in_place(store, choose_viewer(request), GAME_RUNNING, 1);
    }
    return games->len > 0 ? g_ptr_array_steal_index(games, 0)
                          : store_game_last_finished(store, choose_viewer(request));
}

/* Where the boards of a game are cut down to spare the room, this one is not. */
static void show_board(Request *request, const Game *game)
{
    Host *host = request->host;
    Occasion occasion = choose_is_here(game, request) ? OCCASION_MOVE : OCCASION_INTRODUCTION;

    if (request->place->direct || (request->chat->traits & CHAT_COUNTS_LINES) == 0 ||
        announce_style(host, request->place)->shape != SHAPE_STRIP) {
        announce_in_full(host, game, request->place, occasion);
    } else {
        g_autoptr(Place) aside =
            whisper_open(request, request->player, request->event->sender.identities[0]);
        request_reply(request, SAY_BOARD_IN_PRIVATE, game->id);
        announce_in_full(host, game, aside, OCCASION_INTRODUCTION);
    }
}

void command_board(Request *request)
{
    int64_t id = request->line->game;
    g_autoptr(Game) game = id != 0 ? choose_visible(request, id) : likeliest_game(request);

    if (request->refused)
        return;
    if (game == NULL)
        request_refuse(request, SAY_NO_GAMES);
    else if (game->status == GAME_CHALLENGE)
        request_refuse(request, SAY_NOT_BEGUN, game->id);
    else if (game->status == GAME_OVER && game->result == OUTCOME_OPEN)
        request_refuse(request, SAY_CALLED_OFF, game->id);
    else
        show_board(request, game);
}

static void append_game(GString *text, const Request *request, const Game *game)
{
    Side first = game->status == GAME_CHALLENGE ? game->challenger : SIDE_X;
    g_autofree char *one = people_name(request->host, game, first, request->place);
    g_autofree char *other = people_name(request->host, game, side_other(first), request->place);

    g_string_append_c(text, '\n');
    if (game->status == GAME_CHALLENGE) {
        g_string_append_printf(text, SAY_GAME_OFFERED, game->id, one,
                               game->code != NULL ? SAY_CODE_HOLDER : other);
        return;
    }
    if (game_is_puzzle(game))
        g_string_append_printf(text, SAY_GAME_PUZZLE, game->id,
                               game->challenger == SIDE_X ? one : other);
    else
        g_string_append_printf(text, SAY_GAME_RUNNING, game->id, one, other, game->record.plies + 1,
                               side_letter(game->record.position.turn));
    if (game_awaits(game, request->player))
        g_string_append(text, SAY_GAME_YOUR_MOVE);
}

static void append_rest(GString *text, int64_t count, int64_t listed)
{
    if (count > listed)
        g_string_append_printf(text, "\n" SAY_AND_MORE, count - listed);
}

static gboolean is_elsewhere(const Game *game, const Request *request)
{
    return !choose_is_here(game, request);
}

static gboolean is_someone_elses(const Game *game, const Request *request)
{
    return !game_seats(game, request->player);
}

/* The sender's come first, so that a busy room does not hide them. */
static void append_games_here(GString *text, const Request *request)
{
    Store *store = request->host->store;
    g_autoptr(GPtrArray) games = store_games_of_player(store, request->player);

    choose_filter(games, choose_is_here, request);
    for (GameStatus status = GAME_CHALLENGE; status <= GAME_RUNNING; status++) {
        GPtrArray *more = store_games_in_place(store, choose_viewer(request), status, GAMES_LISTED);
        choose_filter(more, is_someone_elses, request);
        g_ptr_array_extend_and_steal(games, more);
    }
    if (games->len == 0)
        return;
    g_string_append(text, SAY_GAMES_HERE);
    for (guint i = 0; i < games->len && i < GAMES_LISTED; i++)
        append_game(text, request, games->pdata[i]);
    append_rest(text, store_games_count_in_place(store, choose_viewer(request)),
                MIN(games->len, GAMES_LISTED));
}

static void append_games_elsewhere(GString *text, const Request *request)
{
    g_autoptr(GPtrArray) games = store_games_of_player(request->host->store, request->player);

    choose_filter(games, is_elsewhere, request);
    if (games->len == 0)
        return;
    g_string_append(text, text->len > 0 ? "\n" SAY_GAMES_ELSEWHERE : SAY_GAMES_ELSEWHERE);
    for (guint i = 0; i < games->len && i < GAMES_LISTED; i++) {
        const Game *game = games->pdata[i];
        if (game->private && !request->place->direct)
            g_string_append_printf(text, "\n" SAY_GAME_PRIVATE, game->id);
        else
            append_game(text, request, game);
    }
    append_rest(text, games->len, GAMES_LISTED);
}

void command_games(Request *request)
{
    g_autoptr(GString) text = g_string_new(NULL);

    append_games_here(text, request);
    append_games_elsewhere(text, request);
    if (text->len > 0)
        say(request->host, request->place, NULL, "%s", text->str);
    else
        request_reply(request, SAY_NO_GAMES);
}
