#include "host/voice/example_move.h"

#include "ai/reasons.h"
#include "game/notation.h"
#include "store/follows.h"
#include "store/games.h"

enum {
    CENTRE_CELL = 40
};

int example_cell(const Position *position)
{
    uint8_t cells[CELLS] = {0};

    position_legal_cells(position, cells);
    return position_check(position, CENTRE_CELL) == MOVE_LEGAL ? CENTRE_CELL : cells[0];
}

gboolean example_is_by_number(const GameView *view)
{
    return view->style->has_numbers == NULL ||
           view->style->has_numbers(&view->game->record.position);
}

/* A legal cell whose name differs from its board's, if there is one, so that it shows which of the
 * two comes first. */
static int example_by_name(const Position *position)
{
    int example = example_cell(position);

    for (int square = SQUARES - 1; square >= 0; square--) {
        int cell = example / SQUARES * SQUARES + square;
        if (square != example / SQUARES && position_check(position, cell) == MOVE_LEGAL)
            return cell;
    }
    return example;
}

/* The move that a retry is there to improve on, while it has yet to be made; or NO_CELL. */
static int move_being_retried(const GameView *view)
{
    const Game *game = view->game;
    g_autoptr(Game) origin = game->kind == GAME_RETRY && game->record.plies == game->start
                                 ? store_game_get(view->core->store, game->origin)
                                 : NULL;

    return origin != NULL && origin->record.plies > game->start ? origin->record.moves[game->start]
                                                                : NO_CELL;
}

/* A newcomer types the example, so against the bot it is a sound move. Between people, in a
 * puzzle and in a vote, it must give nothing away. */
static int example_for(const GameView *view, gboolean by_number)
{
    const Game *game = view->game;
    int mistake = move_being_retried(view);
    const Position *position = &game->record.position;
    int example = by_number ? example_cell(position) : example_by_name(position);
    uint8_t cells[CELLS];
    int count = game->level != NULL && !game_is_puzzle(game) && game->kind != GAME_TOGETHER
                    ? position_legal_cells(position, cells)
                    : 0;
    int best = example != mistake ? reasons_first_sight(position, example) : G_MININT;

    for (int i = 0; i < count; i++) {
        int worth = reasons_first_sight(position, cells[i]);
        if (worth > best && cells[i] != mistake) {
            best = worth;
            example = cells[i];
        }
    }
    return example;
}

char *example_move(Audience audience, const GameView *view)
{
    const Game *game = view->game;
    const Position *position = &game->record.position;
    const Place *place = view->place;
    gboolean by_number = example_is_by_number(view);
    int cell = example_for(view, by_number);
    gboolean names_game = store_follow_other_game_awaits(
        view->core->store, place, game->seats[position->turn].player, game->id);
    gboolean is_bare = place->direct || (place->bare && by_number && !names_game);
    g_auto(Prose) words = prose_new((Audience){"", audience.language});

    /* In a room, "!c se" could be a command for another bot. */
    if (!by_number && !is_bare)
        prose_add(&words, " ", SAY_COMMAND, .command = "move");
    if (names_game)
        prose_add(&words, " ", SAY_GAME_NUMBER, .game = game->id);
    if (by_number) {
        prose_add(&words, " ", SAY_CELL_NUMBER, .cell = cell);
    } else {
        prose_add_text(&words, " ", notation_compass(cell / SQUARES));
        prose_add_text(&words, " ", notation_compass(cell % SQUARES));
    }
    return g_strconcat(is_bare ? "" : audience.prefix, words.text->str, NULL);
}
