/* The commands that decide a game: move, resign and claim. */
#include "game/notation.h"
#include "host/club/deadlines.h"
#include "host/club/practice.h"
#include "host/club/referee.h"
#include "host/command/coach_commands.h"
#include "host/command/handlers.h"
#include "host/command/pestering.h"
#include "host/command/pick_game.h"
#include "host/command/together.h"
#include "host/core/players.h"
#include "host/core/turn_time.h"
#include "host/voice/announce.h"
#include "host/voice/caption.h"
#include "host/voice/example_move.h"
#include "host/voice/lesson_words.h"
#include "host/voice/names.h"
#include "host/voice/private_play.h"
#include "host/voice/quiet_rooms.h"
#include "store/follows.h"
#include "store/games.h"
#include "store/outbox.h"
#include "store/places.h"
#include "store/votes.h"

/* Adds legal cells as runs, such as "0-39 41-80". */
static void add_runs(Prose *list, const uint8_t *cells, int count)
{
    for (int first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && cells[last + 1] == cells[last] + 1)
            last++;
        prose_add(list, " ", SAY_CELL_NUMBER, .cell = cells[first]);
        if (last > first)
            prose_add(list, last > first + 1 ? "-" : " ", SAY_CELL_NUMBER, .cell = cells[last]);
    }
}

/* The sentence that lists the legal cells of the forced board. On a free move it lists those of
 * `board`, or of all if that is ANY_BOARD. */
static char *free_cells(const Request *request, const Position *position, int board)
{
    uint8_t cells[CELLS];
    int count = position_legal_cells(position, cells);
    g_auto(Prose) list = prose_new(request_audience(request));

    if (position->forced != ANY_BOARD)
        board = position->forced;
    if (board == ANY_BOARD)
        add_runs(&list, cells, count);
    for (int i = 0; i < count; i++) {
        if (cells[i] / SQUARES == board)
            prose_add(&list, " ", SAY_CELL_NUMBER, .cell = cells[i]);
    }
    return lang_text(list.audience, board == ANY_BOARD ? SAY_FREE : SAY_FREE_IN, .board = board,
                     .list = list.text->str);
}

static void refuse_notation(Request *request, const Position *position, Notation move)
{
    g_autofree char *cells = free_cells(request, position, ANY_BOARD);
    int example = example_cell(position);
    const char *board = notation_compass(example / 9);
    const char *square = notation_compass(example % 9);
    g_autofree char *direction =
        position->forced == ANY_BOARD ? g_strjoin(" ", board, square, NULL) : g_strdup(square);

    if (move.kind == NOTATION_EMPTY)
        request_refuse(request, SAY_WHICH_CELL, .text = cells);
    else if (move.kind == NOTATION_ROW_AND_COLUMN &&
             (position->forced != 0 || move.board == move.square))
        request_refuse(request, SAY_ROW_AND_COLUMN, .text = cells);
    else if (move.kind == NOTATION_SEVERAL || move.kind == NOTATION_ROW_AND_COLUMN)
        request_refuse(request, SAY_TWO_CELLS, .text = cells);
    else if (move.kind == NOTATION_OUT_OF_RANGE)
        request_refuse(request, SAY_OUT_OF_RANGE, .text = cells);
    else if (move.kind == NOTATION_SQUARE)
        request_refuse(request, SAY_NEEDS_BOARD, .command = direction);
    else
        request_refuse(request, SAY_NOT_A_MOVE, .cell = example, .command = direction,
                       .text = cells);
}

static void refuse_cell(Request *request, const Position *position, int cell, MoveCheck check)
{
    g_autofree char *cells =
        free_cells(request, position, check == MOVE_CELL_TAKEN ? cell / 9 : ANY_BOARD);
    int board = cell / SQUARES;

    if (check == MOVE_CELL_TAKEN)
        request_refuse(request, SAY_TAKEN, .cell = cell, .text = cells);
    else if (check == MOVE_WRONG_BOARD)
        request_refuse(request, SAY_WRONG_BOARD, .cell = cell, .board = board,
                       .other_board = position->forced, .text = cells);
    else
        request_refuse(request, SAY_BOARD_CLOSED, .cell = cell, .board = board, .text = cells);
}

/* On a free move, "top middle" may be a board and its cell, or a cell for which the board is
 * missing. */
static void refuse_square_or_pair(Request *request, const Position *position, Notation move)
{
    int cell = notation_cell(move, ANY_BOARD);

    if (position_check(position, cell) == MOVE_LEGAL)
        request_refuse(request, SAY_SQUARE_OR_PAIR, .cell = cell, .square = move.as_square);
    else
        refuse_notation(request, position, (Notation){.kind = NOTATION_SQUARE});
}

/* Whether the present board had arrived when the command was sent. A direction means another cell
 * on each board, so it counts only then. */
static gboolean has_seen_board(const Request *request, const Game *game)
{
    Store *store = request->core->store;

    if (request->sent == 0)
        return TRUE;

    int64_t shown = store_shown_time(store, request->place->id, game->id, game->step);
    if (shown == 0 && !store_is_followed(store, game->id, request->place->id, NULL))
        shown = store_shown_time(store, game->home, game->id, game->step);

    g_autoptr(Place) stand_in =
        shown == 0 && !request->place->direct
            ? private_play_find(request->core, game, game->record.position.turn, request->place)
            : NULL;
    if (stand_in != NULL)
        shown = store_shown_time(store, stand_in->id, game->id, game->step);
    return shown != 0 && shown <= request->sent;
}

/* On a free move one arrow is half a move. On the board's message it chooses a board, and the bot
 * asks for the cell; on that question it chooses the cell. Returns the board of such a question, or
 * ANY_BOARD if the request has been answered. */
static int board_of_free_square(Request *request, const Game *game, Notation move)
{
    const Position *position = &game->record.position;
    int asked =
        request->reply_to != NULL && pick_answered(request, NULL) == game->id
            ? store_shown_asked_board(request->core->store, request->place->id, request->reply_to)
            : ANY_BOARD;

    if (asked != ANY_BOARD)
        return asked;
    if (!request->event->is_reaction)
        refuse_notation(request, position, move);
    else if (position_legal_squares(position, move.square) == 0)
        request_refuse(request, SAY_TAPPED_CLOSED_BOARD, .board = move.square);
    else if (request_admit(request))
        announce_ask_for_cell(request->core, game, request->place, move.square);
    return ANY_BOARD;
}

/* The legal cell that the request names; otherwise it refuses and returns NO_CELL. */
static int read_cell(Request *request, const Game *game)
{
    const Position *position = &game->record.position;
    Notation move = notation_read(request->line->arguments);
    int board = position->forced;

    if (move.kind == NOTATION_SQUARE && board == ANY_BOARD) {
        board = board_of_free_square(request, game, move);
        if (board == ANY_BOARD)
            return NO_CELL;
    }

    int cell = notation_cell(move, board);
    if (cell < 0) {
        refuse_notation(request, position, move);
        return NO_CELL;
    }

    MoveCheck check = position_check(position, cell);
    if (request->event->overtaken && !has_seen_board(request, game)) {
        request_refuse(request, SAY_CAME_LATE);
    } else if (move.kind != NOTATION_NUMBER && !has_seen_board(request, game)) {
        g_autofree char *cells = free_cells(request, position, ANY_BOARD);
        request_refuse(request, SAY_EARLY_DIRECTION, .text = cells);
    } else if (move.board == position->forced && move.as_square >= 0 &&
               move.as_square != move.square) {
        request_refuse(request, SAY_TWO_READINGS, .cell = 9 * move.board + move.as_square,
                       .other_cell = cell);
    } else if (position->forced == ANY_BOARD && move.as_square >= 0 && move.board != move.square) {
        refuse_square_or_pair(request, position, move);
    } else if (check != MOVE_LEGAL) {
        refuse_cell(request, position, cell, check);
    }
    return request->refused ? NO_CELL : cell;
}

static void refuse_out_of_turn(Request *request, const GPtrArray *games)
{
    const Game *game = games->pdata[0];
    g_autofree char *numbers = pick_numbers(request, games, SAY_LIST_OR);
    g_autofree char *name =
        names_shown(request->core, game, game->record.position.turn, request->place);

    if (games->len == 1)
        request_refuse(request, SAY_NOT_YOUR_TURN, .name = name, .game = game->id);
    else
        request_refuse(request, SAY_NOT_YOUR_TURN_ANYWHERE, .list = numbers);
}

/* The game is chosen by place and then by turn, and never by where the move would be legal. */
static Game *pick_game_to_move_in(Request *request, int64_t id)
{
    g_autoptr(GPtrArray) games = pick_running(request, id);

    if (games == NULL)
        return NULL;
    if (!pick_prefer(games, pick_is_senders_turn, request)) {
        refuse_out_of_turn(request, games);
        return NULL;
    }
    if (games->len == 1)
        return g_ptr_array_steal_index(games, 0);

    const Game *first = games->pdata[0];
    g_autofree char *numbers = pick_numbers(request, games, SAY_LIST_AND);
    request_refuse(
        request, request->chat->traits & CHAT_TEXT_ONLY ? SAY_WHICH_MOVE : SAY_WHICH_MOVE_OR_REPLY,
        .list = numbers, .game = first->id, .cell = example_cell(&first->record.position));
    return NULL;
}

/* Someone who was challenged by nick may play from their direct chat, where their name is part of
 * their address. */
static gboolean would_unmask(const Request *request, const Game *game)
{
    if (request->place->id == game->home || !request->place->direct)
        return FALSE;

    g_autoptr(Place) home = store_place_get(request->core->store, game->home);
    return pestering_may_hide_addresses(request, home);
}

/* Keeps the seat's name and identity as the player's own room last saw them. A move made in the
 * opponent's room changes nothing, or it could tie a nick to the name that they have there. */
static void refresh_seat(const Request *request, Game *game)
{
    const ChatUser *sender = &request->event->sender;
    Seat *seat = &game->seats[game->record.position.turn];

    if (game_is_played_in(game, game->record.position.turn, request->place) &&
        (seat->place != request->place->id || g_strcmp0(seat->label, sender->name) != 0 ||
         g_strcmp0(seat->identity, sender->identities[0]) != 0) &&
        !request_is_from_page(request) && !would_unmask(request, game)) {
        players_seat(request->core, seat, request->player, sender);
        seat->place = request->place->id;
        store_game_save(request->core->store, game);
    }
}

/* For how long the command was on its way. A sender can backdate a message, but not to before what
 * the bot had already heard. */
static int64_t lag_of(const Request *request)
{
    int64_t now = core_now(request->core);
    int64_t heard = chat_heard_until(request->chat, request->place->address, now);
    int64_t sent = request->event->time != 0 ? MAX(request->event->time, heard) : now;

    return MAX(now - sent, 0);
}

/* Refuses if the game is a puzzle that the legal cell does not solve. Returns whether it did. */
static gboolean refuse_wrong_solution(Request *request, const Game *game, int cell)
{
    if (!game_is_puzzle(game) || puzzle_accepts(game, cell))
        return FALSE;
    if (game->kind == GAME_LESSON) {
        g_auto(Prose) prose = prose_new(request_audience(request));
        lesson_words_add_correction(&prose, game, cell);
        request_refuse(request, SAY_TRY_AGAIN, .text = prose.text->str);
        return TRUE;
    }
    request_refuse(request,
                   game->record.plies + 1 == game->puzzle.plies ? SAY_PUZZLE_WIN_NOW
                                                                : SAY_PUZZLE_WRONG,
                   .cell = cell);
    return TRUE;
}

void command_move(Request *request)
{
    int64_t named = request->line->game;
    int answered_step = 0;
    int64_t answered = pick_answered(request, &answered_step);
    g_autoptr(Game) game = together_pick(request, named != 0 ? named : answered);

    if (game == NULL)
        game = pick_game_to_move_in(request, named != 0 ? named : answered);
    if (game == NULL || (game->kind == GAME_TOGETHER && !together_is_in_time(request, game)))
        return;
    if (game->id == answered && game->step != answered_step) {
        request_refuse(request, SAY_OLD_BOARD);
        return;
    }

    int cell = read_cell(request, game);
    if (cell == NO_CELL || refuse_wrong_solution(request, game, cell))
        return;
    if (game->kind == GAME_TOGETHER) {
        together_vote(request, game, cell);
        return;
    }
    refresh_seat(request, game);
    pick_follow(request, game);
    quiet_rooms_note_move(request->core, game, request->place);
    referee_move(request->core, game, cell, lag_of(request));
    coach_commands_note_move(request, game);
}

void command_resign(Request *request)
{
    int64_t named = pick_named(request);
    g_autoptr(Game) together = together_pick(request, named);

    if (together != NULL) {
        if (together_is_in_time(request, together))
            together_vote(request, together, VOTE_TO_RESIGN);
        return;
    }

    g_autoptr(GPtrArray) games = pick_running(request, named);
    g_autoptr(Game) game = games != NULL ? pick_to_end(request, games, named != 0) : NULL;
    if (game == NULL)
        return;
    pick_follow(request, game);
    referee_resign(request->core, game, request->player);
}

static gboolean awaits_opponent(const Game *game, const Request *request)
{
    return !game_awaits(game, request->player);
}

static gboolean is_ripe(const Game *game, const Request *request)
{
    return record_both_moved(&game->record) && turn_until_claim(request->core, game) <= 0;
}

/* Whether a move that the opponent has made would have reached us. */
static gboolean is_in_touch(const Request *request, const Game *game)
{
    Core *core = request->core;

    return game->turn.place == request->place->id ||
           deadlines_has_surely_passed(core, game, core_now(core) + turn_until_claim(core, game));
}

void command_claim(Request *request)
{
    g_autoptr(GPtrArray) games = pick_running(request, pick_named(request));

    if (games == NULL)
        return;
    if (pick_prefer(games, awaits_opponent, request))
        pick_prefer(games, is_ripe, request);

    g_autoptr(Game) game = pick_only(request, games);
    if (game == NULL)
        return;

    Side side = game_side_of(game, request->player);
    if (game_awaits(game, request->player) || game_bot_plays(game, side_other(side))) {
        request_refuse(request, SAY_NOTHING_TO_CLAIM, .game = game->id);
    } else if (!record_both_moved(&game->record) && game->tournament == 0) {
        request_refuse(request, SAY_CANCEL_INSTEAD, .game = game->id);
    } else if (game->tournament != 0 ||
               (game_has_live_clock(game) && game->turn.stage != TURN_UNCALLED)) {
        request_refuse(request, SAY_CLOCK_DECIDES, .game = game->id);
    } else if (!is_ripe(game, request)) {
        request_refuse(request, SAY_TOO_SOON_TO_CLAIM, .game = game->id,
                       .duration = turn_until_claim(request->core, game) + MINUTE - 1);
    } else if (!is_in_touch(request, game)) {
        request_refuse(request, SAY_OUT_OF_TOUCH);
    } else {
        pick_follow(request, game);
        referee_end(request->core, game, side_wins(side),
                    game->turn.stage != TURN_UNCALLED ? ENDING_ON_TIME : ENDING_CLAIMED);
    }
}
