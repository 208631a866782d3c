#include "host/command/advice.h"

#include "host/club/coach.h"
#include "host/command/handlers.h"
#include "host/command/pick_game.h"

void advice_ask(Request *request, QuestionKind kind, const Game *game)
{
    g_autofree char *name = g_strdup(request->event->sender.name);
    Question question = {.kind = kind,
                         .game = game->id,
                         .step = game->step,
                         .player = request->player,
                         .name = name,
                         .place = request->place->id,
                         .thread = request->place->thread};

    if (coach_is_copy_of_rated(request->core, request->player, &game->record)) {
        request_refuse(request, SAY_COPY_OF_RATED);
        return;
    }
    /* The answer to a draw offer may be the end of the game, which this place must then hear of. */
    if (kind == QUESTION_DRAW)
        pick_follow(request, game);

    CoachAdmission admission = coach_ask(request->core, &question, game);
    if (admission == COACH_STILL_BUSY)
        request_refuse(request, SAY_STILL_STUDYING);
    else if (admission == COACH_QUEUE_FULL)
        request_refuse(request, SAY_TOO_MANY_QUESTIONS, .count = OPEN_QUESTIONS_MAX);
}

static gboolean allows_hints(const Game *game, const Request *request G_GNUC_UNUSED)
{
    return !game_is_rated(game) && game->tournament == 0;
}

/* The engine does not search an only move, so it would have no outlook worth giving. */
static void give_hint(Request *request, const Game *game)
{
    uint8_t cells[CELLS];

    if (game_is_puzzle(game))
        request_reply(request, SAY_PUZZLE_HINT, .game = game->id,
                      .cell = game_puzzle_next_cell(game));
    else if (position_legal_cells(&game->record.position, cells) == 1)
        request_reply(request, SAY_ONLY_MOVE, .game = game->id, .cell = cells[0]);
    else
        advice_ask(request, QUESTION_HINT, game);
}

void command_hint(Request *request)
{
    g_autoptr(GPtrArray) games = pick_running(request, pick_named(request));

    if (games == NULL)
        return;
    if (!pick_prefer(games, allows_hints, request)) {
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

void command_review(Request *request)
{
    g_autoptr(Game) game = pick_to_look_back(request, pick_named(request));

    if (game == NULL)
        return;
    if (game->status != GAME_OVER)
        request_refuse(request, SAY_REVIEW_WHEN_OVER, .game = game->id);
    else if (!record_both_moved(&game->record))
        request_refuse(request, SAY_TOO_SHORT_TO_REVIEW, .game = game->id);
    else
        advice_ask(request, QUESTION_REVIEW, game);
}
