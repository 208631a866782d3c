#include "host/command/coach_commands.h"

#include "host/club/coach.h"
#include "host/club/practice.h"
#include "host/command/challenge.h"
#include "host/command/handlers.h"
#include "host/command/pick_game.h"
#include "host/command/seat_codes.h"

/* Refuses if an opinion on the game could help in a rated one. */
static gboolean may_have_opinion(Request *request, const Game *game)
{
    if (coach_is_copy_of_rated(request->core, request->player, &game->record))
        request_refuse(request, SAY_COPY_OF_RATED);
    return !request->refused;
}

static CoachAdmission put_question(const Request *request, QuestionKind kind, const Game *game)
{
    g_autofree char *name = g_strdup(request->event->sender.name);
    g_autofree char *identity = g_strdup(request->event->sender.identities[0]);
    Question question = {.kind = kind,
                         .game = game->id,
                         .step = game->step,
                         .player = request->player,
                         .name = name,
                         .identity = identity,
                         .place = request->place->id,
                         .private = request->event->place.private,
                         .thread = request->place->thread};

    return coach_ask(request->core, &question, game);
}

void coach_commands_note_move(const Request *request, const Game *game)
{
    if (game->kind == GAME_RETRY && game->record.plies == game->start + 1 &&
        !coach_is_copy_of_rated(request->core, request->player, &game->record))
        put_question(request, QUESTION_VERDICT, game);
}

void coach_commands_ask(Request *request, QuestionKind kind, const Game *game)
{
    if (!may_have_opinion(request, game))
        return;
    /* The answer to a draw offer may be the end of the game, which this place must then hear of. */
    if (kind == QUESTION_DRAW)
        pick_follow(request, game);

    CoachAdmission admission = put_question(request, kind, game);
    if (admission == COACH_STILL_BUSY)
        request_refuse(request, SAY_STILL_STUDYING);
    else if (admission == COACH_QUEUE_FULL)
        request_refuse(request, SAY_TOO_MANY_QUESTIONS, .count = OPEN_QUESTIONS_MAX);
}

static gboolean allows_advice(const Game *game, const Request *request G_GNUC_UNUSED)
{
    return game_allows_advice(game);
}

/* The engine does not search an only move, so it would have no outlook worth giving. */
static void give_hint(Request *request, Game *game)
{
    uint8_t cells[CELLS];

    if (game_is_puzzle(game)) {
        coach_note_hint(request->core, game, game_puzzle_next_cell(game));
        request_reply(request, game->kind == GAME_LESSON ? SAY_LESSON_HINT : SAY_PUZZLE_HINT,
                      .game = game->id, .cell = game->hint);
    } else if (position_legal_cells(&game->record.position, cells) == 1) {
        coach_note_hint(request->core, game, cells[0]);
        request_reply(request, SAY_ONLY_MOVE, .game = game->id, .cell = game->hint);
    } else {
        coach_commands_ask(request, QUESTION_HINT, game);
    }
}

static void say_who_leads(Request *request, const Game *game)
{
    if (game->status != GAME_RUNNING)
        request_refuse_once(request, game->status == GAME_OVER ? SAY_OVER_SO_REVIEW : SAY_NOT_BEGUN,
                            .game = game->id);
    else if (game_is_puzzle(game))
        request_refuse_once(request, SAY_IS_A_PUZZLE, .game = game->id);
    else if (!game_allows_advice(game))
        request_refuse_once(
            request, game->tournament != 0 ? SAY_NO_HINTS_IN_TOURNAMENT : SAY_NO_LEAD_WHEN_RATED,
            .game = game->id);
    else
        coach_commands_ask(request, QUESTION_AHEAD, game);
}

/* The game that the command names, or else the likeliest here, if the sender only watches it. */
static Game *pick_watched(const Request *request)
{
    int64_t named = pick_named(request);
    g_autoptr(Game) game =
        named != 0 ? store_game_get(request->core->store, named) : pick_likeliest(request);

    if (game == NULL || game->status != GAME_RUNNING || game->kind == GAME_TOGETHER ||
        game_seats(game, request->player) || !pick_may_see(game, request))
        return NULL;
    return g_steal_pointer(&game);
}

void command_hint(Request *request)
{
    g_autoptr(Game) watched = pick_watched(request);

    if (watched != NULL) {
        say_who_leads(request, watched);
        return;
    }

    g_autoptr(GPtrArray) games = pick_running(request, pick_named(request));
    if (games == NULL)
        return;
    if (!pick_prefer(games, allows_advice, request)) {
        const Game *game = games->pdata[0];
        request_refuse(request,
                       game->tournament != 0 ? SAY_NO_HINTS_IN_TOURNAMENT : SAY_NO_HINTS_WHEN_RATED,
                       .game = game->id);
        return;
    }
    if (!pick_prefer(games, pick_is_senders_turn, request)) {
        request_refuse(request, SAY_HINT_ON_YOUR_TURN);
        return;
    }

    g_autoptr(Game) game = pick_only(request, games);
    if (game != NULL)
        give_hint(request, game);
}

void command_ahead(Request *request)
{
    int64_t named = pick_named(request);
    g_autoptr(Game) game = named != 0 ? pick_visible(request, named) : pick_likeliest(request);

    if (game != NULL)
        say_who_leads(request, game);
    else if (!request->refused)
        request_refuse_once(request, SAY_NO_GAMES);
}

/* The finished game that the command is about. Refuses if there is none with moves to go over. */
static Game *pick_finished(Request *request)
{
    g_autoptr(Game) game = pick_to_look_back(request, pick_named(request));

    if (game != NULL && game->status != GAME_OVER)
        request_refuse(request, SAY_REVIEW_WHEN_OVER, .game = game->id);
    else if (game != NULL && !record_both_moved(&game->record))
        request_refuse(request, SAY_TOO_SHORT_TO_REVIEW, .game = game->id);
    return request->refused ? NULL : g_steal_pointer(&game);
}

void command_review(Request *request)
{
    g_autoptr(Game) game = pick_finished(request);

    if (game != NULL)
        coach_commands_ask(request, QUESTION_REVIEW, game);
}

static void retry_move(Request *request, const Game *game, int ply)
{
    GamePlan plan = challenge_plan(request, (Terms){0});

    if (may_have_opinion(request, game))
        game_free(retry_begin(request->core, &plan, game, ply));
}

void command_retry(Request *request)
{
    const char *number = request->line->arguments;
    gint64 move = 0;

    if (g_ascii_strncasecmp(number, "move", strlen("move")) == 0)
        number += strlen("move");
    number += strspn(number, " ");
    if (*number != '\0' && !g_ascii_string_to_signed(number, 10, 1, G_MAXINT, &move, NULL)) {
        request_refuse_usage(request);
        return;
    }

    g_autoptr(Game) game = pick_finished(request);
    if (game == NULL || !challenge_has_room(request))
        return;
    if (move > game->record.plies)
        request_refuse(request, SAY_NO_SUCH_MOVE, .move = game->record.plies);
    else if (move > 0)
        retry_move(request, game, (int)move - 1);
    else
        coach_commands_ask(request, QUESTION_RETRY, game);
    if (!request->refused)
        seat_code_give(request);
}
