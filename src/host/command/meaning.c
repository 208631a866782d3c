#include "host/command/meaning.h"

#include <inttypes.h>

#include "base/text.h"
#include "game/notation.h"
#include "host/club/receipts.h"
#include "host/command/other_languages.h"
#include "host/command/pick_game.h"
#include "host/command/pick_tournament.h"
#include "host/command/remarks.h"
#include "host/command/together.h"
#include "host/core/place_settings.h"
#include "host/core/players.h"
#include "lang/typed.h"
#include "store/games.h"
#include "store/outbox.h"
#include "store/said.h"
#include "store/tournaments.h"

/* The bot's message that an event replies or reacts to. */
typedef struct {
    gboolean exists;
    int64_t board_of; /* The game whose board it is, or 0. */
    Said said;
} Answered;

static Answered find_answered(const Request *request)
{
    Store *store = request->core->store;
    Answered answered = {0};
    int step = 0;

    if (request->reply_to == NULL)
        return answered;
    /* The reply may have come in the same turn as the receipt. */
    receipts_write(request->core);
    answered.exists =
        store_said_find(store, request->place->id, request->reply_to, &answered.said) ||
        store_shown_find(store, request->place->id, request->reply_to, &answered.board_of, &step);
    return answered;
}

/* Makes the line a command, as if that had been typed. */
static void take_as(Line *line, const char *command, const char *arguments)
{
    g_free(line->arguments);
    g_free(line->verbatim);
    line->kind = LINE_COMMAND;
    line->command = commands_find(command);
    line->arguments = g_strdup(arguments);
    line->verbatim = g_strdup(arguments);
}

static gboolean is_command(const Line *line, const char *name)
{
    return line->kind == LINE_COMMAND && line->command == commands_find(name);
}

/* An arrow on a board of a running game that one plays is a move, and a thumb may answer a
 * question. Any other reaction is talk. */
static Line read_reaction(const Request *request, const Answered *answered)
{
    const char *text = request->event->text;
    g_autoptr(Game) game = store_game_get(request->core->store, answered->board_of);
    g_autofree char *folded = text_fold(text);
    gboolean named = FALSE;
    Remark remark = words_read_remark(folded, ENGLISH, "", &named);

    if (game != NULL && game->status == GAME_RUNNING &&
        (game_seats(game, request->player) ||
         (game->kind == GAME_TOGETHER && game->home == request->place->id)) &&
        line_is_arrow(text))
        return line_read(text, (LineContext){.prefix = "", .own_name = "", .direct = TRUE});
    if (remark == REMARK_OKAY || remark == REMARK_THUMB_DOWN)
        return (Line){.kind = LINE_REMARK, .remark = remark, .is_tentative = TRUE};
    return (Line){.kind = LINE_TALK};
}

static gboolean says_yes(const Line *line)
{
    return line->kind == LINE_REMARK ? line->remark == REMARK_YES || line->remark == REMARK_OKAY
                                     : is_command(line, "accept");
}

static gboolean says_no(const Line *line)
{
    return line->kind == LINE_REMARK
               ? line->remark == REMARK_NO || line->remark == REMARK_THUMB_DOWN
               : is_command(line, "decline");
}

/* Whether the question that was answered still stands, and is the sender's to answer in this way.
 */
static gboolean may_answer(const Request *request, const Said *said, gboolean yes)
{
    g_autoptr(Game) game = store_game_get(request->core->store, said->game);

    if (game == NULL || game_question(game) != said->question)
        return FALSE;
    if (game_asks(game, request->player))
        return TRUE;
    return yes && game->status == GAME_CHALLENGE &&
           game->seats[side_other(game->challenger)].player == 0 &&
           !game_seats(game, request->player);
}

static gboolean asks_sender(const Game *game, const Request *request)
{
    return game_asks(game, request->player);
}

static gboolean has_games(const Request *request, GameTest *test)
{
    g_autoptr(GPtrArray) games = pick_own(request, test);

    return games->len > 0;
}

/* A plain yes or no to the bot answers whatever is pending. Only "forget yes" in full erases
 * anyone. */
static void answer_what_is_pending(const Request *request, Line *line)
{
    gboolean yes = line->remark == REMARK_YES;

    if (line->in_code || (!yes && line->remark != REMARK_NO))
        return;
    if (!remarks_is_forget_pending(request) && has_games(request, asks_sender))
        take_as(line, yes ? "accept" : "decline", "");
    else if (remarks_is_forget_pending(request) && !yes)
        take_as(line, "forget", "no");
}

/* An answer in reply to a question is about that question's game, and no other. */
static void read_answer(const Request *request, Line *line, const Said *said)
{
    gboolean yes = says_yes(line);
    gboolean names_more =
        line->kind == LINE_COMMAND && (line->game != 0 || *line->arguments != '\0');

    if (said->question != 0 && !names_more && !(line->in_code && line->kind == LINE_REMARK) &&
        may_answer(request, said, yes)) {
        take_as(line, yes ? "accept" : "decline", "");
        line->game = said->game;
        line->is_tentative = FALSE;
    } else if (yes && !names_more && !line->in_code &&
               pick_tournament_takes(request, said->signs_up)) {
        g_autofree char *number = g_strdup_printf("%" PRId64, said->signs_up);
        take_as(line, "join", number);
    } else if (line->is_tentative) {
        line->kind = LINE_TALK;
    } else if (line->kind == LINE_REMARK && said->question == 0) {
        answer_what_is_pending(request, line);
    }
}

/* "let's play" and "again" start a game, unless the sender has one to see to. A first word in a
 * direct chat gets the welcome instead. */
static void read_wish_to_play(const Request *request, Line *line)
{
    g_autoptr(Game) last = line->remark == REMARK_AGAIN ? pick_last_own(request) : NULL;

    if (last != NULL && !has_games(request, pick_is_running))
        take_as(line, "rematch", "");
    else if (!has_games(request, pick_is_any) && !(request->place->direct && request->is_first))
        take_as(line, "play", "");
}

/* A legal cell from the player on turn is a move in a room that has chosen so. Elsewhere a number
 * gets one hint in a game. */
static void read_bare_move(const Request *request, Line *line)
{
    g_autoptr(GPtrArray) games = pick_own(request, pick_is_running);
    g_autoptr(Game) together = together_pick(request, 0);
    Notation move = notation_read(line->arguments);

    line->kind = LINE_TALK;
    pick_filter(games, pick_is_senders_turn, request);
    if (together != NULL && game_takes_votes(together))
        g_ptr_array_add(games, g_steal_pointer(&together));
    for (guint i = 0; i < games->len && line->kind == LINE_TALK; i++) {
        const Game *game = games->pdata[i];
        const Position *position = &game->record.position;
        if (position_check(position, notation_cell(move, position->forced)) != MOVE_LEGAL)
            continue;
        if (request->place->bare) {
            line->kind = LINE_COMMAND;
        } else if (move.kind == NOTATION_NUMBER && (game->hinted & 1U << position->turn) == 0) {
            line->kind = LINE_BARE;
            line->game = game->id;
        }
    }
}

static gboolean means_to_start_the_tournament(const Request *request, const Line *line)
{
    const char *word = typed_word(request_audience(request).language, TYPED_OPTION, line->word);

    if (!g_str_equal(word, "start") || line->in_code || !line->is_one_word)
        return FALSE;

    g_autoptr(Tournament) tournament =
        store_tournament_latest_in(request->core->store, request->place->id);
    return tournament != NULL && tournament->status == TOURNAMENT_OPEN &&
           tournament->opener == request->player;
}

/* Other bots' commands come here too, so the text is looked at before the store is. */
static gboolean deserves_a_pointer(const Request *request, const Line *line)
{
    if (line->kind == LINE_UNKNOWN)
        return commands_slip_for(line->word, request_audience(request).language) != NULL &&
               pick_is_sender_awaited(request);
    if (line->kind == LINE_FOREIGN)
        return other_languages_have_first_word(line->verbatim, FALSE) ||
               pick_is_sender_awaited(request) || has_games(request, asks_sender);
    return pick_is_sender_awaited(request);
}

/* In a room, a line that is no command of ours is taken to be for another bot or for people, unless
 * the bot is waiting for its sender. Even then it only gets a pointer to the right command. */
static void read_near_miss(const Request *request, Line *line)
{
    gboolean is_unknown = line->kind == LINE_UNKNOWN;

    if (is_unknown && means_to_start_the_tournament(request, line))
        take_as(line, "tournament", "start");
    else if (is_unknown && line->remark >= REMARK_YES && has_games(request, asks_sender))
        line->kind = LINE_REMARK;
    else if (!deserves_a_pointer(request, line))
        line->kind = LINE_TALK;
}

static gboolean is_near_miss(const Line *line)
{
    return line->kind == LINE_UNKNOWN || line->kind == LINE_BURIED || line->kind == LINE_FOREIGN ||
           line->kind == LINE_DIRECTION;
}

/* Other bots have these commands too, so in a room they are ours only while they can work. */
static gboolean is_for_another_bot(Request *request, const Line *line)
{
    if (line->kind != LINE_COMMAND || line->to_bot)
        return FALSE;
    if (!is_command(line, "join") && !is_command(line, "leave"))
        return !command_is_offered(line->command, request->core->settings);
    request->player = players_find(request->core, &request->event->sender);
    return is_command(line, "join") ? !pick_tournament_is_open(request)
                                    : !pick_tournament_has_sender(request);
}

static Line read_text(const Request *request, const Answered *answered)
{
    const Place *place = request->place;

    return line_read(
        request->event->text,
        (LineContext){.prefix = place_prefix(request->core, place),
                      .language = place_language(request->core, place),
                      .own_name = request->chat->ops->own_name(request->chat, place->address),
                      .direct = place->direct,
                      .replies_to_bot = answered->exists,
                      .in_code = request->event->in_code});
}

Line meaning_of(Request *request)
{
    Answered answered = find_answered(request);
    gboolean is_reaction = request->event->is_reaction;
    Line line = is_reaction ? (Line){.kind = LINE_TALK} : read_text(request, &answered);

    if (is_for_another_bot(request, &line))
        line.kind = LINE_TALK;
    if (is_reaction ? !answered.exists
                    : line.kind == LINE_TALK ||
                          (line.kind == LINE_COMMAND && !says_yes(&line) && !says_no(&line)))
        return line;
    request->player = players_find(request->core, &request->event->sender);
    if (is_reaction)
        line = read_reaction(request, &answered);

    if (says_yes(&line) || says_no(&line))
        read_answer(request, &line, &answered.said);
    else if (line.kind == LINE_REMARK &&
             (line.remark == REMARK_PLAY || line.remark == REMARK_AGAIN))
        read_wish_to_play(request, &line);
    else if (line.kind == LINE_REMARK && line.remark == REMARK_TEACH_ME)
        take_as(&line, "learn", "");
    else if (line.kind == LINE_REMARK && line.remark == REMARK_WHO_LEADS)
        take_as(&line, "ahead", "");
    else if (line.kind == LINE_BARE)
        read_bare_move(request, &line);
    else if (!line.to_bot && is_near_miss(&line))
        read_near_miss(request, &line);
    return line;
}
