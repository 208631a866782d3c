/* The hint command. */
#include "game/notation.h"
#include "host/choose.h"
#include "host/coach.h"
#include "host/puzzle.h"

static gboolean allows_hints(const Game *game, const Request *request G_GNUC_UNUSED)
{
    return !game_is_rated(game);
}

/* The engine does not think about an only move, so it would have no outlook worth giving. */
static void give_hint(Request *request, const Game *game)
{
    uint8_t cells[CELLS];

    if (game_is_puzzle(game))
        request_reply(request, SAY_PUZZLE_HINT, game->id, puzzle_next_cell(game));
    else if (position_legal_cells(&game->record.position, cells) == 1)
        request_reply(request, SAY_ONLY_MOVE, game->id, cells[0]);
    else if (!coach_refuse_copy(request, &game->record))
        coach_ask(request, QUESTION_HINT, game);
}

void command_hint(Request *request)
{
    g_autoptr(GPtrArray) games = choose_running(request, choose_named(request));

    if (games == NULL)
        return;
    if (!choose_prefer(games, allows_hints, request)) {
        request_refuse(request, SAY_NO_HINTS_WHEN_RATED, ((Game *)games->pdata[0])->id);
        return;
    }
    if (!choose_prefer(games, choose_is_senders_turn, request)) {
        request_refuse(request, SAY_HINT_ON_YOUR_TURN);
        return;
    }

    g_autoptr(Game) game = choose_only(request, games);
    if (game != NULL)
        give_hint(request, game);
}

static const char *outlook(Opinion opinion)
{
    static const char *const estimates[] = {SAY_FAR_BEHIND, SAY_BEHIND, SAY_EVEN, SAY_AHEAD,
                                            SAY_FAR_AHEAD};

    if (opinion.solved && opinion.score == 0)
        return SAY_SURE_DRAW;
    if (opinion.solved)
        return opinion.score > 0 ? SAY_SURE_WIN : SAY_SURE_LOSS;

    gsize band = (gsize)(score_chance(opinion.score) * G_N_ELEMENTS(estimates));
    return estimates[MIN(band, G_N_ELEMENTS(estimates) - 1)];
}

/* What can be seen of the move's point. */
static void append_reason(GString *text, const Position *before, const Position *after, int cell)
{
    Side other = side_other(before->turn);
    int board = cell / SQUARES;

    if (after->won[before->turn] != before->won[before->turn])
        g_string_append_printf(text, SAY_IT_TAKES, notation_name(board));
    else if (squares_hold_line(before->marks[other][board] | 1U << cell % SQUARES))
        g_string_append_printf(text, SAY_IT_BLOCKS, side_letter(other), notation_name(board));
    if (after->outcome != OUTCOME_OPEN)
        g_string_append(text, after->outcome == OUTCOME_DRAW ? SAY_IT_DRAWS : SAY_IT_WINS);
    else if (after->forced == ANY_BOARD)
        g_string_append_printf(text, SAY_IT_FREES, side_letter(other));
    else
        g_string_append_printf(text, SAY_IT_SENDS, side_letter(other),
                               notation_name(after->forced));
}

void hint_answer(const Answer *answer)
{
    const Position *before = &answer->game->record.position;
    Position after = *before;
    int cell = answer->opinion.cell;
    g_autoptr(GString) text = g_string_new(NULL);

    position_play(&after, cell);
    g_string_printf(text, SAY_HINT, answer->game->id, cell);
    append_reason(text, before, &after, cell);
    g_string_append_c(text, '.');
    if (after.outcome == OUTCOME_OPEN)
        g_string_append_printf(text, " %s", outlook(answer->opinion));
    say_reply(answer->host, answer->place, answer->question->name, text->str);
}
