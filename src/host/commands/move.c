/* The move and resign commands. */
#include "game/notation.h"
#include "host/caption.h"
#include "host/choose.h"
#include "host/people.h"
#include "host/puzzle.h"
#include "host/referee.h"
#include "store/follows.h"

/* "Free in the centre board: 38 39 40 43", or for a whole free move "Free: 0-39 41-80". */
static char *free_cells(const Position *position, int board)
{
    uint8_t cells[CELLS];
    int count = position_legal_cells(position, cells);
    GString *text = g_string_new(NULL);

    if (position->forced != ANY_BOARD)
        board = position->forced;
    if (board != ANY_BOARD) {
        g_string_printf(text, SAY_FREE_IN, notation_name(board));
        for (int i = 0; i < count; i++) {
            if (cells[i] / 9 == board)
                g_string_append_printf(text, " %d", cells[i]);
        }
        return g_string_free(text, FALSE);
    }

    g_string_append(text, SAY_FREE);
    for (int first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && cells[last + 1] == cells[last] + 1)
            last++;
        g_string_append_printf(text, " %d", cells[first]);
        if (last > first)
            g_string_append_printf(text, "%c%d", last > first + 1 ? '-' : ' ', cells[last]);
    }
    return g_string_free(text, FALSE);
}

static void refuse_notation(Request *request, const Position *position, NotationKind kind)
{
    g_autofree char *cells = free_cells(position, ANY_BOARD);
    int example = caption_example(position);
    const char *board = notation_compass(example / 9);
    const char *square = notation_compass(example % 9);
    g_autofree char *direction =
        position->forced == ANY_BOARD ? g_strjoin(" ", board, square, NULL) : g_strdup(square);

    if (kind == NOTATION_EMPTY)
        request_refuse(request, SAY_WHICH_CELL, cells);
    else if (kind == NOTATION_SEVERAL)
        request_refuse(request, SAY_TWO_CELLS, cells);
    else if (kind == NOTATION_OUT_OF_RANGE)
        request_refuse(request, SAY_OUT_OF_RANGE, cells);
    else if (kind == NOTATION_SQUARE)
        request_refuse(request, SAY_NEEDS_BOARD, board, square);
    else
        request_refuse(request, SAY_NOT_A_MOVE, example, direction, cells);
}

static void refuse_cell(Request *request, const Position *position, int cell, MoveCheck check)
{
    g_autofree char *cells = free_cells(position, check == MOVE_CELL_TAKEN ? cell / 9 : ANY_BOARD);
    const char *board = notation_name(cell / 9);

    if (check == MOVE_CELL_TAKEN)
        request_refuse(request, SAY_TAKEN, cell, cells);
    else if (check == MOVE_WRONG_BOARD)
        request_refuse(request, SAY_WRONG_BOARD, cell, board, notation_name(position->forced),
                       cells);
    else
        request_refuse(request, SAY_BOARD_CLOSED, cell, board, cells);
}

/* A direction means another cell on each board, so it counts only if sent after this one came. */
static gboolean has_seen_board(const Request *request, const Game *game)
{
    Store *store = request->host->store;

    if (request->sent == 0)
        return TRUE;

    int64_t shown = store_shown_time(store, request->place->id, game->id, game->step);
    if (shown == 0 && !store_is_followed(store, game->id, request->place->id, NULL))
        shown = store_shown_time(store, game->home, game->id, game->step);
    return shown != 0 && shown <= request->sent;
}

/* The legal cell that the request names; otherwise it refuses and returns NO_CELL. */
static int read_cell(Request *request, const Game *game)
{
    const Position *position = &game->record.position;
    Notation move = notation_read(request->line->arguments);

    if (move.kind == NOTATION_SQUARE && position->forced != ANY_BOARD) {
        move.board = position->forced;
    } else if (move.kind != NOTATION_NUMBER && move.kind != NOTATION_PAIR) {
        refuse_notation(request, position, move.kind);
        return NO_CELL;
    }

    int cell = 9 * move.board + move.square;
    MoveCheck check = position_check(position, cell);
    if (request->event->overtaken && !has_seen_board(request, game)) {
        request_refuse(request, SAY_CAME_LATE);
    } else if (move.kind != NOTATION_NUMBER && !has_seen_board(request, game)) {
        g_autofree char *cells = free_cells(position, ANY_BOARD);
        request_refuse(request, SAY_EARLY_DIRECTION, cells);
    } else if (move.board == position->forced && move.as_square >= 0 &&
               move.as_square != move.square) {
        request_refuse(request, SAY_TWO_READINGS, 9 * move.board + move.as_square, cell);
    } else if (check != MOVE_LEGAL) {
        refuse_cell(request, position, cell, check);
    }
    return request->refused ? NO_CELL : cell;
}

static void refuse_out_of_turn(Request *request, const GPtrArray *games)
{
    const Game *game = games->pdata[0];
    g_autofree char *numbers = choose_numbers(games, SAY_OR);
    g_autofree char *name =
        people_name(request->host, game, game->record.position.turn, request->place);

    if (games->len == 1)
        request_refuse(request, SAY_NOT_YOUR_TURN, name, game->id);
    else
        request_refuse(request, SAY_NOT_YOUR_TURN_ANYWHERE, numbers);
}

/* By place and then by turn; never by where the move would be legal. */
static Game *choose_game(Request *request, int64_t id)
{
    g_autoptr(GPtrArray) games = choose_running(request, id);

    if (games == NULL)
        return NULL;
    if (!choose_prefer(games, choose_is_senders_turn, request)) {
        refuse_out_of_turn(request, games);
        return NULL;
    }
    if (games->len == 1)
        return g_ptr_array_steal_index(games, 0);

    const Game *first = games->pdata[0];
    g_autofree char *numbers = choose_numbers(games, SAY_AND);
    request_refuse(request, SAY_WHICH_MOVE, numbers, first->id,
                   caption_example(&first->record.position),
                   request->chat->traits & CHAT_TEXT_ONLY ? "" : SAY_OR_REPLY);
    return NULL;
}

/* The name and identity under which the game's own room last saw the player move. */
static void refresh_seat(const Request *request, Game *game)
{
    const ChatUser *sender = &request->event->sender;
    Seat *seat = &game->seats[game->record.position.turn];

    if ((request->place->id == game->home || request->place->id == seat->place) &&
        (seat->place != request->place->id || g_strcmp0(seat->label, sender->name) != 0 ||
         g_strcmp0(seat->identity, sender->identities[0]) != 0)) {
        people_seat(request->host, seat, request->player, sender);
        seat->place = request->place->id;
        store_game_save(request->host->store, game);
    }
}

/* A sender can backdate a message, but not to before what the bot had already heard. */
static int64_t lag_of(const Request *request)
{
    int64_t now = host_now(request->host);
    int64_t heard = chat_heard_until(request->chat, request->place->address, now);
    int64_t sent = request->event->time != 0 ? MAX(request->event->time, heard) : now;

    return MAX(now - sent, 0);
}

void command_move(Request *request)
{
    int64_t named = request->line->game;
    int answered_step = 0;
    int64_t answered = choose_answered(request, &answered_step);
    g_autoptr(Game) game = choose_game(request, named != 0 ? named : answered);

    if (game == NULL)
        return;
    if (request->place->boards == BOARDS_RESULTS) {
        request_refuse(request, SAY_MOVE_IN_PRIVATE);
        return;
    }
    if (game->id == answered && game->step != answered_step) {
        request_refuse(request, SAY_OLD_BOARD);
        return;
    }

    int cell = read_cell(request, game);
    if (cell == NO_CELL || puzzle_refuse_cell(request, game, cell))
        return;
    refresh_seat(request, game);
    choose_follow(request, game);
    referee_move(request->host, game, cell, lag_of(request));
}

void command_resign(Request *request)
{
    int64_t named = choose_named(request);
    g_autoptr(GPtrArray) games = choose_running(request, named);
    g_autoptr(Game) game = games != NULL ? choose_to_end(request, games, named != 0) : NULL;

    if (game == NULL)
        return;
    choose_follow(request, game);
    referee_end(request->host, game, side_wins(side_other(game_side_of(game, request->player))),
                ENDING_RESIGNED);
}
