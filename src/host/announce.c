#include "host/announce.h"

#include "game/notation.h"
#include "host/bot.h"
#include "host/people.h"
#include "host/referee.h"
#include "render/render.h"

enum {
    CENTRE_CELL = 40
};

typedef struct {
    Host *host;
    const Game *game;
    const Place *place;
    const Style *style;
} Scene;

const Style *announce_style(const Host *host, const Place *place)
{
    const Chat *chat = courier_chat(host->courier, place->account);
    const Style *style = style_find(place->style);

    if (style == NULL)
        style = style_find(host->settings->style);
    if (style == NULL)
        style = style_find(chat != NULL && (chat->traits & CHAT_MONOSPACE) ? "text" : "emoji");
    return style;
}

int announce_example(const Position *position)
{
    uint8_t cells[CELLS] = {0};

    position_legal_cells(position, cells);
    return position_check(position, CENTRE_CELL) == MOVE_LEGAL ? CENTRE_CELL : cells[0];
}

static void append_move(GString *text, const Record *record, int ply)
{
    Position after = position_start();
    int cell = record->moves[ply];

    for (int i = 0; i <= ply; i++)
        position_play(&after, record->moves[i]);
    g_string_append_printf(text, SAY_PLAYED, ply % 2 == 0 ? 'X' : 'O', cell);

    Outcome board = position_board_outcome(&after, cell / 9);
    if (board == OUTCOME_DRAW)
        g_string_append_printf(text, SAY_FILLED_BOARD, notation_name(cell / 9));
    else if (board != OUTCOME_OPEN)
        g_string_append_printf(text, SAY_TOOK_BOARD, notation_name(cell / 9));
    g_string_append_c(text, '.');
}

/* Against the bot, one message tells of a move and the bot's answer to it. */
static char *heading(const Scene *scene)
{
    const Game *game = scene->game;
    const Record *record = &game->record;
    gboolean bot_moved_last = bot_holds(game, side_other(record->position.turn));
    int first_told = record->plies - (bot_moved_last ? 2 : 1);
    GString *text = g_string_new(NULL);

    g_string_printf(text, GAME, game->id);
    if (game->ending == ENDING_RESIGNED) {
        g_string_append_printf(text, SAY_RESIGNED, game->result == OUTCOME_X ? 'O' : 'X');
        return g_string_free(text, FALSE);
    }
    if (first_told < 0) {
        g_autofree char *x = people_name(scene->host, game, SIDE_X, scene->place);
        g_autofree char *o = people_name(scene->host, game, SIDE_O, scene->place);
        g_string_append_printf(text, SAY_PAIRING, x, o);
    }
    for (int ply = MAX(first_told, 0); ply < record->plies; ply++)
        append_move(text, record, ply);
    return g_string_free(text, FALSE);
}

static char *verdict(const Scene *scene)
{
    const Game *game = scene->game;
    Side first = game->result == OUTCOME_O ? SIDE_O : SIDE_X;
    g_autofree char *winner = people_call(scene->host, game, first, scene->place);
    g_autofree char *other = people_call(scene->host, game, side_other(first), scene->place);

    if (game->result == OUTCOME_DRAW)
        return g_strdup_printf(SAY_DRAWN, winner, other);
    return g_strdup_printf(game->ending == ENDING_RESIGNED ? SAY_WON_BY_RESIGNATION : SAY_WON,
                           winner, side_letter(first), other);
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

static char *prompt(const Scene *scene)
{
    const Game *game = scene->game;
    const Position *position = &game->record.position;

    if (bot_holds(game, position->turn))
        return g_strdup(SAY_THINKING);

    g_autofree char *name = people_call(scene->host, game, position->turn, scene->place);
    GString *text = g_string_new(NULL);
    int example = announce_example(position);

    if (referee_is_new(&game->seats[position->turn]))
        append_lesson(text, scene);
    if (game->record.plies == 0)
        g_string_append_printf(text, SAY_TURN_OPENING, name, example);
    else if (position->forced == ANY_BOARD)
        g_string_append_printf(text, SAY_TURN_FREE, name, example);
    else
        g_string_append_printf(text, SAY_TURN_FORCED, name, notation_name(position->forced),
                               example);
    return g_string_free(text, FALSE);
}

static char *state(const Scene *scene)
{
    const Game *game = scene->game;
    const Chat *chat = courier_chat(scene->host->courier, scene->place->account);

    if (!scene->place->wants_state && (chat == NULL || (chat->traits & CHAT_STATE_IS_DEAR)))
        return NULL;

    g_autofree char *x = people_plain_name(scene->host, game, SIDE_X, scene->place);
    g_autofree char *o = people_plain_name(scene->host, game, SIDE_O, scene->place);
    return render_json(&game->record, game->result, game->id, x, o);
}

/* Whoever did not do the last thing. */
static Side side_to_notify(const Game *game)
{
    if (game->ending == ENDING_RESIGNED)
        return game->result == OUTCOME_X ? SIDE_X : SIDE_O;
    return game->record.position.turn;
}

void announce_in(Host *host, const Game *game, const Place *place)
{
    Scene scene = {host, game, place, announce_style(host, place)};
    Record shown = game->record;

    /* A resigned game has no cells to offer. */
    if (game->status == GAME_OVER) {
        shown.position.outcome = (uint8_t)game->result;
        shown.position.forced = ANY_BOARD;
    }

    g_auto(Letter) letter = {
        .game = game->id,
        .ply = shown.plies,
        .heading = heading(&scene),
        .figure = scene.style->render(&shown),
        .text = game->status == GAME_OVER ? verdict(&scene) : prompt(&scene),
        .monospace = scene.style->monospace,
        .state = state(&scene),
        .mention = g_strdup(game->seats[side_to_notify(game)].identity),
    };
    say_letter(host, place, &letter);
}

void announce_to_followers(Host *host, const Game *game)
{
    g_autoptr(GPtrArray) places = store_places_following(host->store, game->id);

    for (guint i = 0; i < places->len; i++)
        announce_in(host, game, places->pdata[i]);
}
