#include "host/voice/caption.h"

#include <string.h>

#include "ai/player.h"
#include "game/notation.h"
#include "host/core/place_settings.h"
#include "host/core/turn_time.h"
#include "host/voice/names.h"

enum {
    CENTRE_CELL = 40
};

static Prose prose_for(const GameView *view)
{
    return prose_new(place_audience(view->core, view->place));
}

int caption_example(const Position *position)
{
    uint8_t cells[CELLS] = {0};

    position_legal_cells(position, cells);
    return position_check(position, CENTRE_CELL) == MOVE_LEGAL ? CENTRE_CELL : cells[0];
}

void caption_add_move(Prose *prose, const Record *record, int ply)
{
    static const Sentence by_outcome[] = {[OUTCOME_OPEN] = SAY_PLAYED,
                                          [OUTCOME_X] = SAY_TOOK_BOARD,
                                          [OUTCOME_O] = SAY_TOOK_BOARD,
                                          [OUTCOME_DRAW] = SAY_FILLED_BOARD};
    Record after = record_until(record, ply + 1);
    int cell = record->moves[ply];

    prose_add(prose, " ", by_outcome[position_board_outcome(&after.position, cell / SQUARES)],
              .side = side_of_ply(ply), .cell = cell, .board = cell / SQUARES);
}

char *caption_terms(Audience audience, const Game *game)
{
    Prose terms = prose_new(audience);

    if (game->level != NULL && strcmp(game->level, ai_players[0]->level) != 0)
        prose_add_text(&terms, ", ", game->level);
    if (clock_is_set(game->clock))
        prose_add_text(&terms, ", ", clock_name(game->clock).text);
    if (game->casual && game->level == NULL)
        prose_add(&terms, ", ", SAY_CASUAL);
    return prose_take(&terms);
}

char *caption_rating(Audience audience, int64_t rating, gboolean unsure)
{
    return lang_text(audience, unsure ? SAY_UNSURE_RATING : SAY_SURE_RATING, .rating = rating);
}

/* How many moves the solver of a puzzle has yet to make, after so many plies. */
static int puzzle_moves_after(const Game *game, int plies)
{
    return (game->puzzle.plies - plies + 1) / 2;
}

char *caption_pairing(Core *core, const Game *game, const Place *place)
{
    Audience audience = place_audience(core, place);

    /* Nothing is taken back in a puzzle, so its step counts the moves since it was set. */
    if (game_is_puzzle(game))
        return lang_text(audience, SAY_PUZZLE_TASK, .side = game_puzzle_solver(game),
                         .count = puzzle_moves_after(game, game->record.plies - game->step));

    g_autofree char *x = names_shown(core, game, SIDE_X, place);
    g_autofree char *o = names_shown(core, game, SIDE_O, place);
    g_autofree char *terms = caption_terms(audience, game);
    return lang_text(audience, *terms != '\0' ? SAY_PAIRING_WITH_TERMS : SAY_PAIRING, .name = x,
                     .other = o, .terms = terms);
}

/* How a game ended, if it was not by a move. */
static Sentence ending_of(const Game *game)
{
    switch (game->ending) {
    case ENDING_RESIGNED:
        return game_is_puzzle(game) ? SAY_PUZZLE_GIVEN_UP : SAY_RESIGNED;
    case ENDING_ON_TIME:
        return SAY_OUT_OF_TIME;
    case ENDING_CLAIMED:
        return SAY_STAYED_AWAY;
    case ENDING_AGREED:
        return SAY_DRAW_AGREED;
    default:
        return SAY_NOTHING;
    }
}

/* Against the bot, one message tells of a move and of the bot's answer to it. */
static void add_latest_moves(Prose *prose, const GameView *view)
{
    const Game *game = view->game;
    const Record *record = &game->record;
    gboolean bot_moved_last = game_bot_plays(game, side_other(record->position.turn));
    int first_told = record->plies - (bot_moved_last && game->step > 0 ? 2 : 1);

    if (first_told < 0 || game->step == 0 || view->occasion == OCCASION_INTRODUCTION) {
        g_autofree char *pairing = caption_pairing(view->core, game, view->place);
        prose_add(prose, " ", SAY_INTRODUCTION, .game = game->id, .text = pairing);
    } else {
        prose_add(prose, " ", SAY_GAME_NUMBER, .game = game->id);
    }
    for (int ply = MAX(first_told, 0); ply < record->plies; ply++)
        caption_add_move(prose, record, ply);
    if (game_is_puzzle(game) && game->status == GAME_RUNNING && game->step > 0)
        prose_add(prose, " ", SAY_PUZZLE_LEFT, .count = puzzle_moves_after(game, record->plies));
}

char *caption_heading(const GameView *view)
{
    const Game *game = view->game;
    Prose prose = prose_for(view);

    if (view->occasion == OCCASION_TAKEBACK) {
        prose_add(&prose, " ", SAY_GAME_NUMBER, .game = game->id);
        prose_add(&prose, " ", SAY_TOOK_BACK, .side = game->record.position.turn);
    } else if (game->status == GAME_OVER && game->ending != ENDING_PLAYED_OUT) {
        prose_add(&prose, " ", SAY_GAME_NUMBER, .game = game->id);
        prose_add(&prose, " ", ending_of(game), .side = side_other(outcome_winner(game->result)));
    } else {
        add_latest_moves(&prose, view);
    }
    return prose_take(&prose);
}

/* Praise, or the rest of the solution. */
static void add_puzzle_result(Prose *prose, const Game *game)
{
    gboolean solved = game->result == side_wins(game_puzzle_solver(game));
    g_auto(Prose) moves = prose_new(prose->audience);

    for (int ply = game->record.plies; ply < game->puzzle.plies; ply++)
        prose_add(&moves, ", ", SAY_SIDE_CELL, .side = side_of_ply(ply),
                  .cell = game->puzzle.moves[ply]);
    prose_add(prose, " ", solved ? SAY_PUZZLE_SOLVED : SAY_PUZZLE_SOLUTION,
              .list = moves.text->str);
    prose_add(prose, " ", SAY_PUZZLE_ANOTHER);
}

static Sentence result_of(const Game *game)
{
    if (game->result == OUTCOME_DRAW)
        return game->ending == ENDING_AGREED ? SAY_DRAWN : SAY_DRAWN_ALL_CLOSED;
    if (game->ending == ENDING_RESIGNED)
        return SAY_WON_BY_RESIGNATION;
    if (game->ending == ENDING_ON_TIME)
        return SAY_WON_ON_TIME;
    return game->ending == ENDING_CLAIMED ? SAY_WON_BY_CLAIM : SAY_WON_BY_A_ROW;
}

static void add_result(Prose *prose, const GameView *view)
{
    const Game *game = view->game;
    Side first = game->result == OUTCOME_O ? SIDE_O : SIDE_X;
    g_autofree char *name = names_to_call(view->core, game, first, view->place);
    g_autofree char *other = names_to_call(view->core, game, side_other(first), view->place);

    if (game_is_puzzle(game))
        add_puzzle_result(prose, game);
    else
        prose_add(prose, " ", result_of(game), .name = name, .side = first, .other = other);
}

static void add_ratings(Prose *prose, const Game *game)
{
    g_auto(Prose) ratings = prose_new(prose->audience);

    if (game->status == GAME_OVER && game_is_rated(game) && !record_both_moved(&game->record))
        prose_add(prose, "\n", SAY_TOO_SHORT_TO_RATE);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const Seat *seat = &game->seats[side];
        if (seat->rating == 0)
            continue;

        g_autofree char *rating = caption_rating(prose->audience, seat->rating, seat->unsure);
        prose_add(&ratings, ", ", SAY_NEW_RATING, .side = side, .text = rating, .gain = seat->gain);
    }
    if (ratings.text->len > 0)
        prose_add(prose, "\n", SAY_RATINGS, .list = ratings.text->str);
}

/* Why the player on turn must play where they must. */
static void add_rule(Prose *prose, const GameView *view)
{
    const Record *record = &view->game->record;
    int last = record_last_move(record);

    if (last == NO_CELL) {
        prose_add(prose, "\n", SAY_RULE_OPENING);
        return;
    }
    prose_add(prose, "\n", record->position.forced != ANY_BOARD ? SAY_RULE_FORCED : SAY_RULE_FREE,
              .cell = last, .square = last % SQUARES, .board = last % SQUARES);
    if (record->plies <= 2)
        prose_add(prose, " ", view->style->legend);
}

/* The bot has no clock, and a daily clock is shown only for the player on turn. */
static void add_clock(Prose *prose, const char *gap, const GameView *view)
{
    const Game *game = view->game;
    gboolean live = game_has_live_clock(game);
    g_auto(Prose) times = prose_new(prose->audience);

    for (Side side = SIDE_X; side <= SIDE_O && clock_is_set(game->clock); side++) {
        if (game_bot_plays(game, side) ||
            (!live && (side != game->record.position.turn || !game_turn_is_timed(game))))
            continue;

        int64_t left = turn_time_left(view->core, game, side);
        ClockText face = clock_face(left);
        prose_add(&times, ", ", live ? SAY_SIDE_TIME : SAY_SIDE_DURATION, .side = side,
                  .text = face.text, .duration = left);
    }
    if (times.text->len > 0)
        prose_add(prose, gap, SAY_CLOCK, .list = times.text->str);
}

static void add_whose_turn(Prose *prose, const char *gap, const Position *position,
                           const char *name)
{
    prose_add(prose, gap, position->forced == ANY_BOARD ? SAY_TO_MOVE_FREE : SAY_TO_MOVE_FORCED,
              .name = name, .board = position->forced);
}

static gboolean is_player_on_turn_here(const GameView *view)
{
    return game_identity_in(view->game, view->game->record.position.turn, view->place) != NULL;
}

/* "your move in the top board, e.g. !move 9" */
static char *prompt(Audience audience, const GameView *view)
{
    const Record *record = &view->game->record;
    gboolean is_free = record->position.forced == ANY_BOARD;
    int cell = caption_example(&record->position);
    g_autofree char *directions =
        g_strjoin(" ", notation_compass(cell / SQUARES), notation_compass(cell % SQUARES), NULL);
    g_autofree char *example = lang_text(
        audience,
        is_free && view->style->shape == SHAPE_STRIP ? SAY_BOARD_THEN_CELL : SAY_CELL_NUMBER,
        .command = directions, .cell = cell);
    Sentence sentence = record->plies == 0 ? SAY_TURN_OPENING
                        : is_free          ? SAY_TURN_FREE
                                           : SAY_TURN_FORCED;

    return lang_text(audience, sentence, .board = record->position.forced, .text = example);
}

/* Calls the player on turn, or tells a place that only watches who that is. */
static void add_call(Prose *prose, const char *gap, const GameView *view)
{
    const Game *game = view->game;
    g_autofree char *name =
        names_to_call(view->core, game, game->record.position.turn, view->place);

    if (game_bot_is_on_turn(game)) {
        prose_add(prose, gap, SAY_THINKING);
    } else if (!is_player_on_turn_here(view)) {
        add_whose_turn(prose, gap, &game->record.position, name);
    } else {
        g_autofree char *text = prompt(prose->audience, view);
        prose_add(prose, gap, SAY_TO_PERSON, .name = name, .text = text);
    }
}

static void add_rule_and_clock(Prose *prose, const GameView *view)
{
    if (seat_is_new(&view->game->seats[view->game->record.position.turn]) &&
        is_player_on_turn_here(view))
        add_rule(prose, view);
    add_clock(prose, "\n", view);
}

char *caption_text(const GameView *view)
{
    Prose prose = prose_for(view);

    if (view->game->status == GAME_OVER) {
        add_result(&prose, view);
        add_ratings(&prose, view->game);
    } else {
        add_rule_and_clock(&prose, view);
        add_call(&prose, "\n", view);
    }
    return prose_take(&prose);
}

/* The prompt comes first, because a client wraps the line and it should not sink to the fourth row.
 */
static char *prompt_then_rule(const GameView *view)
{
    g_auto(Prose) aside = prose_for(view);
    g_autofree char *lower = prompt(aside.audience, view);
    g_autofree char *text = lang_capitalise(lower);

    add_rule_and_clock(&aside, view);
    return aside.text->len > 0 ? g_strdup_printf("%s [%s]", text, aside.text->str)
                               : g_steal_pointer(&text);
}

char *caption_line(const GameView *view, Side notified)
{
    const Game *game = view->game;
    g_autofree char *heading = caption_heading(view);
    g_autofree char *rest = game->status != GAME_OVER && is_player_on_turn_here(view)
                                ? prompt_then_rule(view)
                                : caption_text(view);
    g_autofree char *line = g_strdelimit(g_strjoin(" ", heading, rest, NULL), "\n", ' ');

    if (game_identity_in(game, notified, view->place) == NULL)
        return g_steal_pointer(&line);

    g_autofree char *name = names_to_call(view->core, game, notified, view->place);
    return lang_text(place_audience(view->core, view->place), SAY_TO_PERSON, .name = name,
                     .text = line);
}

char *caption_notice(const GameView *view)
{
    g_autofree char *heading = caption_heading(view);
    Prose prose = prose_for(view);

    prose_add_text(&prose, "", heading);
    if (view->game->status == GAME_OVER) {
        add_result(&prose, view);
    } else {
        add_clock(&prose, " ", view);
        add_call(&prose, " ", view);
    }
    return prose_take(&prose);
}

char *caption_status(const GameView *view)
{
    const Game *game = view->game;
    const Position *position = &game->record.position;
    Prose prose = prose_for(view);

    if (game->status != GAME_OVER) {
        add_rule_and_clock(&prose, view);
        add_whose_turn(&prose, "\n", position, (char[]){side_letter(position->turn), '\0'});
    } else {
        prose_add(&prose, "", game->result == OUTCOME_DRAW ? SAY_A_DRAW : SAY_SIDE_WON,
                  .side = outcome_winner(game->result));
    }
    add_ratings(&prose, game);
    return prose_take(&prose);
}
