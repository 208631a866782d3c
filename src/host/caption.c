#include "host/caption.h"

#include "ai/player.h"
#include "game/notation.h"
#include "host/bot.h"
#include "host/people.h"
#include "host/puzzle.h"
#include "host/referee.h"
#include "host/timing.h"

enum {
    CENTRE_CELL = 40
};

int caption_example(const Position *position)
{
    uint8_t cells[CELLS] = {0};

    position_legal_cells(position, cells);
    return position_check(position, CENTRE_CELL) == MOVE_LEGAL ? CENTRE_CELL : cells[0];
}

void caption_append_move(GString *text, const Record *record, int ply)
{
    Record after = record_until(record, ply + 1);
    int cell = record->moves[ply];
    Outcome board = position_board_outcome(&after.position, cell / 9);

    g_string_append_printf(text, SAY_PLAYED, side_letter(side_of_ply(ply)), cell);
    if (board == OUTCOME_DRAW)
        g_string_append_printf(text, SAY_FILLED_BOARD, notation_name(cell / 9));
    else if (board != OUTCOME_OPEN)
        g_string_append_printf(text, SAY_TOOK_BOARD, notation_name(cell / 9));
    g_string_append_c(text, '.');
}

char *caption_terms(const Game *game)
{
    gboolean timed = clock_is_set(game->clock);
    gboolean levelled = game->level != NULL && strcmp(game->level, ai_players[0]->level) != 0;

    return g_strconcat(levelled ? ", " : "", levelled ? game->level : "", timed ? ", " : "",
                       timed ? clock_name(game->clock).text : "",
                       game->casual && game->level == NULL ? ", " SAY_CASUAL : "", NULL);
}

char *caption_pairing(Host *host, const Game *game, const Place *place)
{
    g_autofree char *x = people_name(host, game, SIDE_X, place);
    g_autofree char *o = people_name(host, game, SIDE_O, place);
    g_autofree char *terms = caption_terms(game);

    return game_is_puzzle(game) ? puzzle_task(game) : g_strdup_printf(SAY_PAIRING, x, o, terms);
}

/* Whether it ended other than by a move. */
static gboolean append_ending(GString *text, const Game *game)
{
    char loser = game->result == OUTCOME_X ? 'O' : 'X';

    if (game->ending == ENDING_RESIGNED && game_is_puzzle(game))
        g_string_append(text, SAY_PUZZLE_GIVEN_UP);
    else if (game->ending == ENDING_RESIGNED)
        g_string_append_printf(text, SAY_RESIGNED, loser);
    else if (game->ending == ENDING_ON_TIME)
        g_string_append_printf(text, SAY_OUT_OF_TIME, loser);
    else if (game->ending == ENDING_CLAIMED)
        g_string_append_printf(text, SAY_STAYED_AWAY, loser);
    else if (game->ending == ENDING_AGREED)
        g_string_append(text, SAY_DRAW_AGREED);
    return game->status == GAME_OVER && game->ending != ENDING_PLAYED_OUT;
}

/* Against the bot, one message tells of a move and the bot's answer to it. */
char *caption_heading(const Scene *scene)
{
    const Game *game = scene->game;
    const Record *record = &game->record;
    gboolean bot_moved_last = bot_holds(game, side_other(record->position.turn));
    int first_told = record->plies - (bot_moved_last && game->step > 0 ? 2 : 1);
    GString *text = g_string_new(NULL);

    g_string_printf(text, GAME, game->id);
    if (scene->occasion == OCCASION_TAKEBACK) {
        g_string_append_printf(text, SAY_TOOK_BACK, side_letter(record->position.turn));
    } else if (!append_ending(text, game)) {
        g_autofree char *pairing =
            first_told < 0 || game->step == 0 || scene->occasion == OCCASION_INTRODUCTION
                ? caption_pairing(scene->host, game, scene->place)
                : NULL;
        if (pairing != NULL)
            g_string_append_printf(text, " %s.", pairing);
        for (int ply = MAX(first_told, 0); ply < record->plies; ply++)
            caption_append_move(text, record, ply);
        puzzle_append_progress(text, game);
    }
    return g_string_free(text, FALSE);
}

static const char *manner_of_win(GameEnding ending)
{
    if (ending == ENDING_RESIGNED)
        return SAY_BY_RESIGNATION;
    if (ending == ENDING_ON_TIME)
        return SAY_ON_TIME;
    return ending == ENDING_CLAIMED ? SAY_BY_CLAIM : SAY_BY_A_ROW;
}

static void append_verdict(GString *text, const Scene *scene)
{
    const Game *game = scene->game;
    Side first = game->result == OUTCOME_O ? SIDE_O : SIDE_X;
    g_autofree char *winner = people_call(scene->host, game, first, scene->place);
    g_autofree char *other = people_call(scene->host, game, side_other(first), scene->place);

    if (game_is_puzzle(game))
        puzzle_append_verdict(text, game);
    else if (game->result == OUTCOME_DRAW)
        g_string_append_printf(text, SAY_DRAWN, game->ending == ENDING_AGREED ? "" : SAY_ALL_CLOSED,
                               winner, other);
    else
        g_string_append_printf(text, SAY_WON, winner, side_letter(first),
                               manner_of_win(game->ending), other);
}

static void append_ratings(GString *text, const Game *game)
{
    const char *lead = "\n" SAY_RATINGS;

    if (game->status == GAME_OVER && game_is_rated(game) && !record_both_moved(&game->record))
        g_string_append(text, "\n" SAY_TOO_SHORT_TO_RATE);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const Seat *seat = &game->seats[side];
        if (seat->rating == 0)
            continue;
        g_string_append_printf(text, SAY_NEW_RATING, lead, side_letter(side), seat->rating,
                               seat->unsure ? SAY_UNSURE : "", seat->gain);
        lead = ",";
    }
}

static void append_lesson(GString *text, const Scene *scene)
{
    const Record *record = &scene->game->record;
    int last = record_last_move(record);

    if (last == NO_CELL) {
        g_string_append(text, SAY_RULE_OPENING "\n");
        return;
    }

    const char *square = notation_name(last % 9);
    if (record->position.forced != ANY_BOARD)
        g_string_append_printf(text, SAY_RULE_FORCED, last, square, square);
    else
        g_string_append_printf(text, SAY_RULE_FREE, last, square);
    if (scene->style->legend != NULL && record->plies <= 2)
        g_string_append_printf(text, " %s", scene->style->legend);
    g_string_append_c(text, '\n');
}

/* The bot has no clock. */
static void append_clock(GString *text, const Scene *scene, char end)
{
    const Game *game = scene->game;
    const char *lead = SAY_CLOCK;

    for (Side side = SIDE_X; side <= SIDE_O && clock_is_set(game->clock); side++) {
        gboolean live = game->clock.base != 0;
        if (bot_holds(game, side) ||
            (!live && (side != game->record.position.turn || !timing_is_on(game))))
            continue;
        g_string_append_printf(text, "%s %c %s", lead, side_letter(side),
                               clock_duration(timing_left(scene->host, game, side), live).text);
        lead = ",";
    }
    if (*lead == ',')
        g_string_append_printf(text, ".%c", end);
}

static void append_whose_turn(GString *text, const Position *position, const char *who)
{
    if (position->forced == ANY_BOARD)
        g_string_append_printf(text, SAY_TO_MOVE_FREE, who);
    else
        g_string_append_printf(text, SAY_TO_MOVE_FORCED, who, notation_name(position->forced));
}

static gboolean calls_player(const Scene *scene)
{
    return people_identity_in(scene->game, scene->game->record.position.turn, scene->place) != NULL;
}

static void append_your_move(GString *text, const Scene *scene)
{
    const Position *position = &scene->game->record.position;
    int cell = caption_example(position);
    g_autofree char *example =
        position->forced == ANY_BOARD && scene->style->shape == SHAPE_STRIP
            ? g_strdup_printf(SAY_BOARD_THEN_CELL, notation_compass(cell / 9),
                              notation_compass(cell % 9))
            : g_strdup_printf("%d", cell);

    if (scene->game->record.plies == 0)
        g_string_append_printf(text, SAY_TURN_OPENING, example);
    else if (position->forced == ANY_BOARD)
        g_string_append_printf(text, SAY_TURN_FREE, example);
    else
        g_string_append_printf(text, SAY_TURN_FORCED, notation_name(position->forced), example);
}

static void append_call(GString *text, const Scene *scene)
{
    const Game *game = scene->game;
    const Position *position = &game->record.position;
    g_autofree char *name = people_call(scene->host, game, position->turn, scene->place);

    if (bot_holds(game, position->turn)) {
        g_string_append(text, SAY_THINKING);
    } else if (!calls_player(scene)) {
        append_whose_turn(text, position, name);
    } else {
        g_string_append_printf(text, "%s: ", name);
        append_your_move(text, scene);
    }
}

static void append_help(GString *text, const Scene *scene)
{
    if (referee_is_new(&scene->game->seats[scene->game->record.position.turn]) &&
        calls_player(scene))
        append_lesson(text, scene);
    append_clock(text, scene, '\n');
}

char *caption_text(const Scene *scene)
{
    GString *text = g_string_new(NULL);

    if (scene->game->status == GAME_OVER) {
        append_verdict(text, scene);
        append_ratings(text, scene->game);
    } else {
        append_help(text, scene);
        append_call(text, scene);
    }
    return g_string_free(text, FALSE);
}

/* A client wraps the line, and the call should not sink to its fourth row. */
static void append_call_then_help(GString *text, const Scene *scene)
{
    g_autoptr(GString) help = g_string_new(NULL);
    gsize start = text->len;

    append_your_move(text, scene);
    text->str[start] = g_ascii_toupper(text->str[start]);
    append_help(help, scene);
    if (help->len > 0)
        g_string_append_printf(text, " [%s]", g_strchomp(help->str));
}

char *caption_line(const Scene *scene, Side notified)
{
    const Game *game = scene->game;
    g_autofree char *heading = caption_heading(scene);
    GString *text = g_string_new(NULL);

    if (people_identity_in(game, notified, scene->place) != NULL) {
        g_autofree char *name = people_call(scene->host, game, notified, scene->place);
        g_string_printf(text, "%s: ", name);
    }
    g_string_append_printf(text, "%s ", heading);
    if (game->status != GAME_OVER && calls_player(scene)) {
        append_call_then_help(text, scene);
    } else {
        g_autofree char *rest = caption_text(scene);
        g_string_append(text, rest);
    }
    return g_strdelimit(g_string_free(text, FALSE), "\n", ' ');
}

char *caption_notice(const Scene *scene)
{
    g_autofree char *heading = caption_heading(scene);
    GString *text = g_string_append_c(g_string_new(heading), ' ');

    if (scene->game->status == GAME_OVER) {
        append_verdict(text, scene);
    } else {
        append_clock(text, scene, ' ');
        append_call(text, scene);
    }
    return g_string_free(text, FALSE);
}

char *caption_status(const Scene *scene)
{
    const Game *game = scene->game;
    GString *text = g_string_new(NULL);

    if (game->status != GAME_OVER) {
        append_help(text, scene);
        append_whose_turn(text, &game->record.position,
                          (char[]){side_letter(game->record.position.turn), '\0'});
    } else if (game->result == OUTCOME_DRAW) {
        g_string_append(text, SAY_A_DRAW);
    } else {
        g_string_append_printf(text, SAY_SIDE_WON, game->result == OUTCOME_X ? 'X' : 'O');
    }
    append_ratings(text, game);
    return g_string_free(text, FALSE);
}
