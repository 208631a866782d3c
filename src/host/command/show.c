/* The board and games commands. */
#include "host/command/handlers.h"
#include "host/command/pick_game.h"
#include "host/core/place_settings.h"
#include "host/voice/announce.h"
#include "host/voice/caption.h"
#include "host/voice/names.h"
#include "host/voice/whispers.h"
#include "render/style.h"
#include "store/games.h"

enum {
    GAMES_LISTED = 10
};

/* The board is a square one even where the style is compact. If that would flood the room, it is
 * whispered. Someone who gets no whispers is shown the compact one. */
static void show_board(Request *request, const Game *game)
{
    Core *core = request->core;

    if (request->place->direct || (request->chat->traits & CHAT_COUNTS_LINES) == 0 ||
        place_style(core, request->place)->shape != SHAPE_STRIP) {
        announce_in_full(core, game, request->place, OCCASION_INTRODUCTION);
    } else if (request->event->sender.relayed) {
        announce_in(core, game, request->place, OCCASION_INTRODUCTION);
    } else {
        g_autoptr(Place) aside = whispers_open(request->core, request->place, request->player,
                                               request->event->sender.identities[0]);
        if (aside == NULL || whispers_are_refused(core, aside, request->place)) {
            announce_in(core, game, request->place, OCCASION_INTRODUCTION);
            return;
        }
        request_reply(request, SAY_BOARD_IN_PRIVATE, .game = game->id);
        announce_in_full(core, game, aside, OCCASION_INTRODUCTION);
    }
}

void command_board(Request *request)
{
    int64_t id = request->line->game;
    g_autoptr(Game) game = id != 0 ? pick_visible(request, id) : pick_likeliest(request);
    gboolean is_own =
        game != NULL && game->status == GAME_RUNNING && pick_is_senders(game, request);

    if (request->refused || (id == 0 && !is_own && pick_refuse_damaged(request)))
        return;
    if (game == NULL)
        request_refuse(request, SAY_NO_GAMES);
    else if (game->status == GAME_CHALLENGE)
        request_refuse(request, SAY_NOT_BEGUN, .game = game->id);
    else if (game->status == GAME_OVER && game->result == OUTCOME_OPEN)
        request_refuse(request, SAY_CALLED_OFF, .game = game->id);
    else
        show_board(request, game);
}

static void add_game(Prose *prose, const Request *request, const Game *game)
{
    Side first = game->status == GAME_CHALLENGE ? game->challenger : SIDE_X;
    g_autofree char *one = names_shown(request->core, game, first, request->place);
    g_autofree char *other =
        game->code != NULL ? lang_text(prose->audience, SAY_CODE_HOLDER)
                           : names_shown(request->core, game, side_other(first), request->place);

    if (game->status == GAME_CHALLENGE) {
        prose_add(prose, "\n", SAY_GAME_OFFERED, .game = game->id, .name = one, .other = other);
        return;
    }

    g_autofree char *line =
        game_is_puzzle(game)
            ? lang_text(prose->audience,
                        game->kind == GAME_LESSON ? SAY_GAME_LESSON : SAY_GAME_PUZZLE,
                        .game = game->id, .name = game->challenger == SIDE_X ? one : other)
            : lang_text(prose->audience, SAY_GAME_RUNNING, .game = game->id, .name = one,
                        .other = other, .move = game->record.plies + 1,
                        .side = game->record.position.turn);
    if (game_awaits(game, request->player))
        prose_add(prose, "\n", SAY_GAME_YOUR_MOVE, .text = line);
    else
        prose_add_text(prose, "\n", line);
}

static void add_rest(Prose *prose, int64_t count, int64_t listed)
{
    if (count > listed)
        prose_add(prose, "\n", SAY_AND_MORE, .count = count - listed);
}

static gboolean is_elsewhere(const Game *game, const Request *request)
{
    return !pick_is_here(game, request);
}

static gboolean is_someone_elses(const Game *game, const Request *request)
{
    return !game_seats(game, request->player);
}

/* The sender's come first, so that a busy room does not hide them. */
static void add_games_here(Prose *prose, const Request *request)
{
    Store *store = request->core->store;
    g_autoptr(GPtrArray) games = store_games_of_player(store, request->player);

    pick_filter(games, pick_is_here, request);
    for (GameStatus status = GAME_CHALLENGE; status <= GAME_RUNNING; status++) {
        GPtrArray *more = store_games_in_place(store, pick_viewer(request), status, GAMES_LISTED);
        pick_filter(more, is_someone_elses, request);
        g_ptr_array_extend_and_steal(games, more);
    }
    if (games->len == 0)
        return;
    prose_add(prose, "\n", SAY_GAMES_HERE);
    for (guint i = 0; i < games->len && i < GAMES_LISTED; i++)
        add_game(prose, request, games->pdata[i]);
    add_rest(prose, store_games_count_in_place(store, pick_viewer(request)),
             MIN(games->len, GAMES_LISTED));
}

static void add_games_elsewhere(Prose *prose, const Request *request)
{
    g_autoptr(GPtrArray) games = store_games_of_player(request->core->store, request->player);

    pick_filter(games, is_elsewhere, request);
    if (games->len == 0)
        return;
    prose_add(prose, "\n", SAY_GAMES_ELSEWHERE);
    for (guint i = 0; i < games->len && i < GAMES_LISTED; i++) {
        const Game *game = games->pdata[i];
        if (game->private && !request->place->direct)
            prose_add(prose, "\n", SAY_GAME_PRIVATE, .game = game->id);
        else
            add_game(prose, request, game);
    }
    add_rest(prose, games->len, GAMES_LISTED);
}

void command_games(Request *request)
{
    g_auto(Prose) prose = prose_new(request_audience(request));
    int64_t damaged = store_game_damaged_of(request->core->store, pick_viewer(request));

    add_games_here(&prose, request);
    add_games_elsewhere(&prose, request);
    if (damaged != 0)
        prose_add(&prose, "\n", SAY_GAME_DAMAGED, .game = damaged);
    if (prose.text->len > 0)
        request_show(request, prose.text->str);
    else
        request_reply(request, SAY_NO_GAMES);
}
