#include "host/voice/labels.h"

#include "host/core/place_settings.h"
#include "host/core/turn_time.h"
#include "host/voice/example_move.h"
#include "host/voice/lesson_words.h"
#include "host/voice/names.h"

/* The notes are empty. Takes over the status. */
static GStrv labels_new(const char *x_name, const char *o_name, char *status)
{
    GStrv labels = g_new0(char *, LABEL_COUNT + 1);

    labels[LABEL_X_NAME] = g_strdup(x_name);
    labels[LABEL_O_NAME] = g_strdup(o_name);
    labels[LABEL_X_NOTE] = g_strdup("");
    labels[LABEL_O_NOTE] = g_strdup("");
    labels[LABEL_STATUS] = status;
    return labels;
}

static GStrv labels_with_players(Core *core, const Game *game, const Place *place, char *status)
{
    g_autofree char *x = names_plain(core, game, SIDE_X, place);
    g_autofree char *o = names_plain(core, game, SIDE_O, place);

    return labels_new(x, o, status);
}

static Sentence result_of(const Game *game)
{
    if (game_is_puzzle(game))
        return game->result == side_wins(game_puzzle_solver(game)) ? SAY_PUZZLE_SOLVED
                                                                   : SAY_PUZZLE_GIVEN_UP;
    if (game->result == OUTCOME_DRAW)
        return SAY_A_DRAW;
    if (game->ending == ENDING_RESIGNED)
        return SAY_LABEL_RESIGNATION;
    if (game->ending == ENDING_ON_TIME)
        return SAY_LABEL_ON_TIME;
    return game->ending == ENDING_CLAIMED ? SAY_LABEL_CLAIM : SAY_SIDE_WON;
}

static char *status_of(Audience audience, const GameView *view)
{
    const Game *game = view->game;
    Side turn = game->record.position.turn;
    Prose prose = prose_new(audience);

    prose_add(&prose, "", SAY_GAME_NUMBER, .game = game->id);
    if (game->kind == GAME_LESSON) {
        lesson_words_add_title(&prose, "  ", game);
        return prose_take(&prose);
    }
    if (game->status == GAME_OVER) {
        prose_add(&prose, "  ", result_of(game), .side = outcome_winner(game->result));
        return prose_take(&prose);
    }

    g_autofree char *task =
        lang_text(audience, game_is_puzzle(game) ? SAY_PUZZLE_TASK : SAY_LABEL_TURN, .side = turn,
                  .count = (game->puzzle.plies - game->record.plies + 1) / 2);
    if (caption_calls_for_move(view)) {
        g_autofree char *example = example_move(audience, view);
        prose_add(&prose, "  ", SAY_WITH_NUMBER, .text = task, .command = example);
    } else {
        prose_add_text(&prose, "  ", task);
    }
    return prose_take(&prose);
}

/* A side's clock, or its new rating once the game is over. */
static char *note_of(Audience audience, const GameView *view, Side side)
{
    const Game *game = view->game;
    const Seat *seat = &game->seats[side];

    if (game->status == GAME_OVER && seat->rating != 0) {
        g_autofree char *rating = caption_rating(audience, seat->rating, seat->unsure);
        return lang_text(audience, SAY_LABEL_RATING, .text = rating, .gain = seat->gain);
    }
    if (game->status == GAME_OVER || !caption_shows_clock(game, side))
        return g_strdup("");

    int64_t left = turn_time_left(view->core, game, side);
    return game_has_live_clock(game) ? g_strdup(clock_face(left).text)
                                     : lang_text(audience, SAY_LABEL_DURATION, .duration = left);
}

GStrv labels_of_game(const GameView *view)
{
    Audience audience = place_audience(view->core, view->place);
    GStrv labels =
        labels_with_players(view->core, view->game, view->place, status_of(audience, view));

    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        char **note = &labels[side == SIDE_X ? LABEL_X_NOTE : LABEL_O_NOTE];
        g_free(*note);
        *note = note_of(audience, view, side);
    }
    return labels;
}

GStrv labels_of_replay(Audience audience, const ExportedGame *exported, int plies)
{
    Prose status = prose_new(audience);

    prose_add(&status, "", exported->game != 0 ? SAY_REPLAY_UNNAMED : SAY_PASTED_UNNAMED,
              .game = exported->game);
    if (plies == exported->record.plies && exported->result != OUTCOME_OPEN)
        prose_add(&status, " ", exported->result == OUTCOME_DRAW ? SAY_A_DRAW : SAY_SIDE_WON,
                  .side = outcome_winner(exported->result));
    else
        prose_add(&status, " ", plies > 0 ? SAY_MOVE_OF : SAY_BEFORE_ANY_MOVE, .move = plies,
                  .total = exported->record.plies);
    return labels_new(exported->names[SIDE_X], exported->names[SIDE_O], prose_take(&status));
}

GStrv labels_of_review(Core *core, const Game *game, const Place *place)
{
    return labels_with_players(
        core, game, place,
        lang_text(place_audience(core, place), SAY_LABEL_REVIEW, .game = game->id));
}

GStrv labels_of_mistake(Core *core, const Game *game, const Place *place, int ply)
{
    return labels_with_players(core, game, place,
                               lang_text(place_audience(core, place), SAY_LABEL_MISTAKE,
                                         .game = game->id, .move = ply + 1));
}
