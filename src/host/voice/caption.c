#include "host/voice/caption.h"

#include <string.h>

#include "ai/lesson.h"
#include "ai/player.h"
#include "base/text.h"
#include "host/core/place_settings.h"
#include "host/core/turn_time.h"
#include "host/voice/example_move.h"
#include "host/voice/lesson_words.h"
#include "host/voice/links.h"
#include "host/voice/names.h"
#include "host/voice/vote_count.h"
#include "render/phone.h"

enum {
    SHORT_NAME_MAX = 8,
};

/* How much a caption leaves out. Each step also leaves out what those before it do. */
typedef enum {
    CUT_NOTHING,
    CUT_LEGEND,
    CUT_BOARDS_TAKEN, /* "X played 42." with no word of the board that it closed. */
    CUT_LESSON,       /* Also why a gain in rating was capped. */
    CUT_NAMES,        /* Long ones are shortened, but for that of a player whom a room notifies. */
    CUT_MOVES,        /* A heading that introduces the game does not tell of its latest moves, and a
                       * result does not say what to do next. */
} Cut;

static Prose prose_for(const GameView *view)
{
    return prose_new(place_audience(view->core, view->place));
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
        prose_add_option(&terms, ", ", game->level);
    if (clock_is_set(game->clock))
        prose_add_text(&terms, ", ", clock_name(game->clock).text);
    if (game->casual && game->level == NULL)
        prose_add(&terms, ", ", SAY_CASUAL);
    if (game->tournament != 0)
        prose_add(&terms, ", ", SAY_TERMS_TOURNAMENT);
    if (game->kind == GAME_RETRY)
        prose_add(&terms, ", ", SAY_TERMS_RETRY, .game = game->origin, .move = game->start + 1);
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

/* How many characters a shortened name keeps. A wide one, as in Japanese, counts as two. */
static glong short_length(const char *name)
{
    glong length = 0;

    for (int width = 0; *name != '\0' && width < SHORT_NAME_MAX; name = g_utf8_next_char(name)) {
        width += g_unichar_iswide(g_utf8_get_char(name)) ? 2 : 1;
        length++;
    }
    return *name != '\0' ? length : SHORT_NAME_MAX;
}

/* Fit for a sentence. */
static char *name_of(Core *core, const Game *game, Side side, const Place *place, Cut cut)
{
    g_autofree char *name = names_plain(core, game, side, place);
    g_autofree char *line = text_line(name, cut >= CUT_NAMES ? short_length(name) : G_MAXLONG);

    return text_inert(line);
}

static char *pairing_of(Core *core, const Game *game, const Place *place, Cut cut)
{
    Audience audience = place_audience(core, place);

    /* Nothing is taken back in a puzzle, so its step counts the moves since it was set. */
    if (game_is_puzzle(game))
        return lang_text(audience, SAY_PUZZLE_TASK, .side = game_puzzle_solver(game),
                         .count = puzzle_moves_after(game, game->record.plies - game->step));

    g_autofree char *x = name_of(core, game, SIDE_X, place, cut);
    g_autofree char *o = name_of(core, game, SIDE_O, place, cut);
    g_autofree char *terms = caption_terms(audience, game);
    return lang_text(audience, *terms != '\0' ? SAY_PAIRING_WITH_TERMS : SAY_PAIRING, .name = x,
                     .other = o, .terms = terms);
}

char *caption_pairing(Core *core, const Game *game, const Place *place)
{
    return pairing_of(core, game, place, CUT_NOTHING);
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
    case ENDING_FORFEITED:
        return SAY_FORFEITED;
    case ENDING_AGREED:
        return SAY_DRAW_AGREED;
    default:
        return SAY_NOTHING;
    }
}

/* Against the bot, one message tells of a move and of the bot's answer to it. */
static void add_latest_moves(Prose *prose, const GameView *view, Cut cut)
{
    const Game *game = view->game;
    const Record *record = &game->record;
    gboolean bot_moved_last = game_bot_plays(game, side_other(record->position.turn));
    int first_told = record->plies - (bot_moved_last && game->step > 0 ? 2 : 1);
    /* A result names the players anyway. */
    gboolean introduces =
        (first_told < 0 || game->step == 0 || view->occasion == OCCASION_INTRODUCTION) &&
        (game->status != GAME_OVER || cut < CUT_NAMES);

    if (introduces) {
        g_autofree char *pairing = pairing_of(view->core, game, view->place, cut);
        prose_add(prose, " ", SAY_INTRODUCTION, .game = game->id, .text = pairing);
    } else {
        prose_add(prose, " ", SAY_GAME_NUMBER, .game = game->id);
    }
    for (int ply = MAX(first_told, 0); ply < record->plies && !(introduces && cut >= CUT_MOVES);
         ply++) {
        if (cut >= CUT_BOARDS_TAKEN)
            prose_add(prose, " ", SAY_PLAYED, .side = side_of_ply(ply), .cell = record->moves[ply]);
        else
            caption_add_move(prose, record, ply);
    }
    if (game_is_puzzle(game) && game->status == GAME_RUNNING && game->step > 0)
        prose_add(prose, " ", SAY_PUZZLE_LEFT, .count = puzzle_moves_after(game, record->plies));
}

static char *heading_of(const GameView *view, Cut cut)
{
    const Game *game = view->game;
    Prose prose = prose_for(view);

    if (game->kind == GAME_LESSON) {
        prose_add(&prose, " ", SAY_GAME_NUMBER, .game = game->id);
        lesson_words_add_praise(&prose, game);
        if (game->status == GAME_RUNNING)
            lesson_words_add_title(&prose, " ", game);
    } else if (view->occasion == OCCASION_TAKEBACK) {
        prose_add(&prose, " ", SAY_GAME_NUMBER, .game = game->id);
        prose_add(&prose, " ", SAY_TOOK_BACK, .side = game->record.position.turn);
    } else if (game->status == GAME_OVER && game->ending != ENDING_PLAYED_OUT) {
        prose_add(&prose, " ", SAY_GAME_NUMBER, .game = game->id);
        prose_add(&prose, " ", ending_of(game), .side = side_other(outcome_winner(game->result)));
    } else {
        add_latest_moves(&prose, view, cut);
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
    if (game->ending == ENDING_FORFEITED)
        return SAY_WON_BY_FORFEIT;
    return game->ending == ENDING_CLAIMED ? SAY_WON_BY_CLAIM : SAY_WON_BY_A_ROW;
}

Side caption_side_to_notify(const Game *game)
{
    if (game->ending == ENDING_AGREED)
        return game->offerer;
    if (game->ending == ENDING_RESIGNED || game->ending == ENDING_FORFEITED ||
        (game->ending == ENDING_ON_TIME && game_has_live_clock(game)))
        return outcome_winner(game->result);
    return game->record.position.turn;
}

/* A room needs the whole name of the player who is to be notified. A direct chat does not. */
static char *name_to_address(const GameView *view, Side side, Cut cut)
{
    if (cut >= CUT_NAMES && (view->place->direct || side != caption_side_to_notify(view->game)))
        return name_of(view->core, view->game, side, view->place, cut);
    return names_to_call(view->core, view->game, side, view->place);
}

/* To the loser, or to both after a draw, but never to the bot itself. */
static void add_good_game(Prose *prose, const GameView *view, Cut cut)
{
    const Game *game = view->game;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        if (game->result != side_wins(side) && !game_bot_plays(game, side))
            g_ptr_array_add(names, name_to_address(view, side, cut));
    }
    if (names->len == 0)
        prose_add(prose, " ", SAY_GOOD_GAME);
    else if (names->len == 1)
        prose_add(prose, " ", SAY_GOOD_GAME_TO_ONE, .name = names->pdata[0]);
    else
        prose_add(prose, " ", SAY_GOOD_GAME_TO_BOTH, .name = names->pdata[0],
                  .other = names->pdata[1]);
}

static void add_result(Prose *prose, const GameView *view, Cut cut)
{
    const Game *game = view->game;

    if (game->kind == GAME_LESSON) {
        lesson_words_add_task(prose, game);
        return;
    }
    if (game_is_puzzle(game)) {
        add_puzzle_result(prose, game);
        return;
    }

    Side winner = game->result == OUTCOME_O ? SIDE_O : SIDE_X;
    g_autofree char *name = name_to_address(view, winner, cut);
    prose_add(prose, " ", result_of(game), .name = name, .side = winner);
    if (game->ending != ENDING_FORFEITED)
        add_good_game(prose, view, cut);
}

/* Earlier releases rated shorter games, and a forgotten player's seat keeps only its gain. */
static gboolean has_changed_ratings(const Game *game)
{
    return game->seats[SIDE_X].rating != 0 || game->seats[SIDE_O].rating != 0 ||
           game->seats[SIDE_X].gain != 0;
}

static void add_ratings(Prose *prose, const Game *game, Cut cut)
{
    g_auto(Prose) ratings = prose_new(prose->audience);

    if (game->status == GAME_OVER && game_is_rated(game) && game->ending != ENDING_FORFEITED &&
        !game_stakes_ratings(game) && !has_changed_ratings(game))
        prose_add(prose, "\n",
                  record_both_moved(&game->record) ? SAY_TOO_SHORT_TO_RATE : SAY_TOO_EARLY_TO_RATE,
                  .count = MOVES_TO_BE_RATED);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const Seat *seat = &game->seats[side];
        if (seat->rating == 0)
            continue;

        g_autofree char *rating = caption_rating(prose->audience, seat->rating, seat->unsure);
        prose_add(&ratings, ", ", SAY_NEW_RATING, .side = side, .text = rating, .gain = seat->gain);
    }
    if (ratings.text->len > 0)
        prose_add(prose, "\n", SAY_RATINGS, .list = ratings.text->str);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        if (game->capped & 1U << side)
            prose_add(prose, "\n", cut < CUT_LESSON ? SAY_GAIN_CAPPED : SAY_GAIN_CAPPED_IN_SHORT,
                      .side = side);
    }
}

/* Only a place in which the game was played is offered anything. */
static void add_what_next(Prose *prose, const char *gap, const GameView *view)
{
    const Game *game = view->game;
    gboolean can_review = record_both_moved(&game->record);

    if (game->kind == GAME_TOGETHER && view->place->id == game->home)
        prose_add(prose, gap, SAY_NEXT_TOGETHER);
    else if (game_is_puzzle(game) || (game_identity_in(game, SIDE_X, view->place) == NULL &&
                                      game_identity_in(game, SIDE_O, view->place) == NULL))
        return;
    else if (game->tournament != 0)
        prose_add(prose, gap, can_review ? SAY_NEXT_IN_TOURNAMENT : SAY_NOTHING);
    else
        prose_add(prose, gap, can_review ? SAY_NEXT_REVIEW_OR_REMATCH : SAY_NEXT_REMATCH);
}

/* Why the player on turn must play where they must. */
static void add_rule(Prose *prose, const GameView *view, Cut cut)
{
    const Record *record = &view->game->record;
    int last = record_last_move(record);

    if (last == NO_CELL) {
        prose_add(prose, "\n", SAY_RULE_OPENING);
        return;
    }
    prose_add(prose, "\n", record->position.forced != ANY_BOARD ? SAY_RULE_FORCED : SAY_RULE_FREE,
              .cell = last, .square = last % SQUARES, .board = last % SQUARES);
    if (record->plies == 1 && cut < CUT_BOARDS_TAKEN)
        prose_add(prose, " ", SAY_GOAL);
    if (record->plies <= 2 && cut < CUT_LEGEND)
        prose_add(prose, " ", view->style->legend);
}

gboolean caption_shows_clock(const Game *game, Side side)
{
    if (!clock_is_set(game->clock) || game_bot_plays(game, side))
        return FALSE;
    return game_has_live_clock(game) ||
           (side == game->record.position.turn && game_turn_is_timed(game));
}

static void add_clock(Prose *prose, const char *gap, const GameView *view)
{
    const Game *game = view->game;
    gboolean live = game_has_live_clock(game);
    g_auto(Prose) times = prose_new(prose->audience);

    if (game_awaits_first_move(game)) {
        prose_add(prose, gap, SAY_TIME_TO_SHOW_UP, .side = game->record.position.turn,
                  .span = game_time_to_show_up(game));
        return;
    }
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        if (!caption_shows_clock(game, side))
            continue;

        int64_t left = turn_time_left(view->core, game, side);
        ClockText face = clock_face(left);
        prose_add(&times, ", ", live ? SAY_SIDE_TIME : SAY_SIDE_DURATION, .side = side,
                  .text = face.text, .duration = left);
    }
    if (times.text->len > 0)
        prose_add(prose, gap, SAY_CLOCK, .list = times.text->str);
}

static const char *mark_on_turn(const GameView *view)
{
    static const char *const letters[] = {[SIDE_X] = "X", [SIDE_O] = "O"};
    static const char *const emoji[] = {[SIDE_X] = "❌", [SIDE_O] = "🔵"};

    return (view->style->in_emoji ? emoji : letters)[view->game->record.position.turn];
}

/* "bob (O) to move in the top board." The name may be the side's letter. */
static void add_whose_turn(Prose *prose, const char *gap, const GameView *view, const char *name)
{
    int forced = view->game->record.position.forced;
    const char *mark = mark_on_turn(view);
    g_autofree char *marked =
        lang_text(prose->audience, SAY_NAME_AND_MARK, .name = name, .mark = mark);

    prose_add(prose, gap, forced == ANY_BOARD ? SAY_TO_MOVE_FREE : SAY_TO_MOVE_FORCED,
              .name = strcmp(name, mark) != 0 ? marked : name, .board = forced);
}

gboolean caption_calls_for_move(const GameView *view)
{
    if (game_takes_votes(view->game))
        return view->place->id == view->game->home;
    return game_identity_in(view->game, view->game->record.position.turn, view->place) != NULL;
}

/* The task, and how to type a move where that is new. An example would be a wrong answer, so the
 * one that shows how cells are named is explained. */
static char *lesson_prompt(Audience audience, const GameView *view)
{
    Prose prose = prose_new(audience);

    lesson_words_add_task(&prose, view->game);
    if (!example_is_by_number(view))
        prose_add(&prose, " ",
                  view->place->direct ? SAY_LESSON_NAME_IT : SAY_LESSON_NAME_IT_IN_ROOM);
    else if (lesson_step(view->game->record.plies) == LESSON_TAKE)
        prose_add(&prose, " ",
                  view->place->direct ? SAY_LESSON_TYPE_IT : SAY_LESSON_TYPE_IT_IN_ROOM);
    return prose_take(&prose);
}

/* "your move in the top board as X, e.g. !9" */
static char *prompt(Audience audience, const GameView *view)
{
    if (view->game->kind == GAME_LESSON)
        return lesson_prompt(audience, view);

    const Record *record = &view->game->record;
    Sentence sentence = record->plies == 0                     ? SAY_TURN_OPENING
                        : record->position.forced == ANY_BOARD ? SAY_TURN_FREE
                                                               : SAY_TURN_FORCED;
    if (game_takes_votes(view->game))
        sentence = record->position.forced == ANY_BOARD ? SAY_VOTE_FREE : SAY_VOTE_FORCED;

    g_autofree char *turn =
        lang_text(audience, sentence, .board = record->position.forced, .mark = mark_on_turn(view));
    g_autofree char *example = example_move(audience, view);

    return lang_text(audience, example_is_by_number(view) ? SAY_WITH_NUMBER : SAY_WITH_NAMES,
                     .text = turn, .command = example);
}

/* Calls the player on turn, or tells a place that only watches who that is. */
static void add_call(Prose *prose, const char *gap, const GameView *view, Cut cut)
{
    const Game *game = view->game;
    g_autofree char *name = name_to_address(view, game->record.position.turn, cut);

    if (game_bot_is_on_turn(game)) {
        prose_add(prose, gap, SAY_THINKING);
    } else if (!caption_calls_for_move(view)) {
        add_whose_turn(prose, gap, view, name);
    } else if (game->kind == GAME_LESSON && view->place->direct) {
        g_autofree char *text = prompt(prose->audience, view);
        prose_add_text(prose, gap, text);
    } else {
        g_autofree char *text = prompt(prose->audience, view);
        prose_add(prose, gap, SAY_TO_PERSON, .name = name, .text = text);
    }
}

static void add_rule_and_clock(Prose *prose, const GameView *view, Cut cut)
{
    vote_count_add(prose, view->core, view->game);
    if (seat_is_new(&view->game->seats[view->game->record.position.turn]) &&
        view->game->kind != GAME_LESSON && caption_calls_for_move(view) && cut < CUT_LESSON)
        add_rule(prose, view, cut);
    add_clock(prose, "\n", view);
}

static char *text_of(const GameView *view, Cut cut)
{
    Prose prose = prose_for(view);

    if (view->game->status == GAME_OVER) {
        add_result(&prose, view, cut);
        vote_count_add(&prose, view->core, view->game);
        add_ratings(&prose, view->game, cut);
        if (cut < CUT_MOVES)
            add_what_next(&prose, cut < CUT_LEGEND ? "\n" : " ", view);
    } else {
        add_rule_and_clock(&prose, view, cut);
        add_call(&prose, "\n", view, cut);
    }
    return prose_take(&prose);
}

/* Adds the link if this is the game's first board. Takes over the text. */
static char *with_link(const GameView *view, char *text, const char *gap)
{
    Prose prose = prose_for(view);

    prose_add_text(&prose, "", text);
    g_free(text);
    if (game_has_just_begun(view->game))
        links_add(&prose, gap, view->core, view->game, view->place);
    return prose_take(&prose);
}

/* The text of an edited board. */
static char *status_of(const GameView *view, Cut cut)
{
    const Game *game = view->game;
    Prose prose = prose_for(view);

    if (game->status == GAME_OVER) {
        prose_add(&prose, "", game->result == OUTCOME_DRAW ? SAY_A_DRAW : SAY_SIDE_WON,
                  .side = outcome_winner(game->result));
        add_ratings(&prose, game, cut);
        return prose_take(&prose);
    }
    add_rule_and_clock(&prose, view, cut);
    add_whose_turn(&prose, "\n", view, (char[]){side_letter(game->record.position.turn), '\0'});
    if (caption_calls_for_move(view) && !example_is_by_number(view)) {
        g_autofree char *example = example_move(prose.audience, view);
        prose_add(&prose, " ", SAY_BOARD_THEN_CELL, .command = example);
    }
    return prose_take(&prose);
}

/* Leaves out as little as it can. The words are those for the board as text, since any picture may
 * fail to get through. */
static void caption_to_fit(GameView view, char *(*text)(const GameView *view, Cut cut),
                           Message *message)
{
    view.style = style_as_text(view.style);
    for (Cut cut = CUT_NOTHING; cut <= CUT_MOVES; cut++) {
        g_free(message->heading);
        g_free(message->text);
        message->heading = heading_of(&view, cut);
        message->text = text(&view, cut);
        if (!view.style->in_emoji ||
            phone_fits(message->heading, &view.game->record.position, message->text,
                       place_is_narrow(view.core, view.place)))
            return;
    }
}

/* The link comes last and may run off a phone's screen, so that it crowds out no other words. */
void caption_board(const GameView *view, Message *message)
{
    caption_to_fit(*view, text_of, message);

    gboolean has_line =
        phone_has_spare_line(message->heading, &view->game->record.position, message->text,
                             place_is_narrow(view->core, view->place));
    message->text = with_link(view, message->text, has_line ? "\n" : " ");
}

void caption_edited_board(const GameView *view, Message *message)
{
    caption_to_fit(*view, status_of, message);
}

char *caption_picture(const GameView *view, gboolean is_edit)
{
    return is_edit ? status_of(view, CUT_NOTHING)
                   : with_link(view, text_of(view, CUT_NOTHING), "\n");
}

/* The prompt comes first, because a client wraps the line and it should not sink to the fourth row.
 */
static char *prompt_then_rule(const GameView *view)
{
    g_auto(Prose) aside = prose_for(view);
    g_autofree char *lower = prompt(aside.audience, view);
    g_autofree char *text = lang_capitalise(lower);
    Prose line = prose_for(view);

    add_rule_and_clock(&aside, view, CUT_NOTHING);
    prose_add_text(&line, "", text);
    if (aside.text->len > 0)
        g_string_append_printf(line.text, " [%s]", aside.text->str);
    return with_link(view, prose_take(&line), " ");
}

char *caption_line(const GameView *view)
{
    const Game *game = view->game;
    Side notified = caption_side_to_notify(game);
    g_autofree char *heading = heading_of(view, CUT_NOTHING);
    g_autofree char *rest = game->status != GAME_OVER && caption_calls_for_move(view)
                                ? prompt_then_rule(view)
                                : with_link(view, text_of(view, CUT_NOTHING), "\n");
    g_autofree char *line = g_strdelimit(g_strjoin(" ", heading, rest, NULL), "\n", ' ');

    if (game_identity_in(game, notified, view->place) == NULL)
        return g_steal_pointer(&line);

    g_autofree char *name = names_to_call(view->core, game, notified, view->place);
    return lang_text(place_audience(view->core, view->place), SAY_TO_PERSON, .name = name,
                     .text = line);
}

char *caption_notice(const GameView *view)
{
    g_autofree char *heading = heading_of(view, CUT_NOTHING);
    Prose prose = prose_for(view);

    prose_add_text(&prose, "", heading);
    if (view->game->status == GAME_OVER) {
        add_result(&prose, view, CUT_NOTHING);
        add_what_next(&prose, " ", view);
    } else {
        add_clock(&prose, " ", view);
        add_call(&prose, " ", view, CUT_NOTHING);
    }
    return prose_take(&prose);
}
