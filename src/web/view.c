#include "web/view.h"

#include <math.h>

#include "ai/lesson.h"
#include "ai/player.h"
#include "base/text.h"
#include "host/club/results.h"
#include "host/core/turn_time.h"
#include "host/voice/caption.h"
#include "host/voice/lesson_words.h"
#include "host/voice/names.h"
#include "model/export_format.h"
#include "render/render.h"
#include "store/games.h"
#include "store/places.h"
#include "store/players.h"
#include "store/votes.h"

enum {
    LOBBY_FINISHED = 6,
    LOBBY_PUBLISHED = 12,
};

static const char *letter_of(Side side)
{
    return side == SIDE_X ? "X" : "O";
}

/* As the game's home calls them, since a name from elsewhere could tie a nick to an account.
 * Someone who was challenged by address is called that there, and a nick may be an address too. */
char *view_name(Core *core, const Game *game, Side side)
{
    g_autoptr(Place) home = store_place_get(core->store, game->home);
    g_autofree char *name = home != NULL ? names_for_programs(core, game, side, home) : NULL;

    return text_without_address(name != NULL ? name : letter_of(side));
}

gboolean view_clock_runs(const Game *game)
{
    return game_turn_is_timed(game) && game->turn.stage != TURN_UNCALLED;
}

static void add_rating(json_object *object, Core *core, const Game *game, Side side)
{
    const Seat *seat = &game->seats[side];
    Rating present;

    if (seat->rating != 0) {
        json_set_number(object, "rating", seat->rating);
        json_set_flag(object, "unsure", seat->unsure);
        json_set_number(object, "gain", seat->gain);
    } else if (game->status == GAME_RUNNING && game->level == NULL &&
               (results_rating(core, seat->player, &present) || game_is_rated(game))) {
        json_set_number(object, "rating", lround(present.value));
        json_set_flag(object, "unsure", rating_is_unsure(present));
    }
}

/* The turn in which a flag fell has not been taken off the seat's time. */
static int64_t time_left(Core *core, const Game *game, Side side)
{
    if (game->ending == ENDING_ON_TIME && game->result != side_wins(side))
        return 0;
    if (game->status == GAME_CHALLENGE)
        return MAX(game->clock.base, game->clock.per_move);

    int64_t left = turn_time_left(core, game, side);
    return MAX(left, 0);
}

static json_object *view_seat(Core *core, const Game *game, Side side)
{
    json_object *object = json_object_new_object();
    gboolean is_bot = game_bot_plays(game, side);

    json_set_text(object, "kind",
                  is_bot                          ? "bot"
                  : game_room_plays(game, side)   ? "room"
                  : game->seats[side].player != 0 ? "person"
                                                  : "empty");
    if (seat_is_forgotten(&game->seats[side]))
        json_set_flag(object, "forgotten", TRUE);
    add_rating(object, core, game, side);
    if (caption_shows_clock(game, side))
        json_set_number(object, "left", time_left(core, game, side));
    return object;
}

static json_object *view_offer(const Game *game)
{
    if (!game_has_offer(game) && game->status != GAME_CHALLENGE)
        return NULL;

    json_object *object = json_object_new_object();
    gboolean is_challenge = game->status == GAME_CHALLENGE;
    json_set_text(object, "kind",
                  is_challenge                ? "game"
                  : game->offer == OFFER_DRAW ? "draw"
                                              : "takeback");
    json_set_text(object, "by", letter_of(is_challenge ? game->challenger : game->offerer));
    json_set_number(object, "question", game_question(game));
    return object;
}

/* NULL if there is none, or it was called off. */
static json_object *view_rematch(Core *core, const Game *game, int64_t player)
{
    g_autoptr(Game) next = game->rematch != 0 ? store_game_get(core->store, game->rematch) : NULL;

    if (next == NULL || (next->status == GAME_OVER && next->result == OUTCOME_OPEN))
        return NULL;

    json_object *object = json_object_new_object();
    json_set_number(object, "game", next->id);
    json_set_flag(object, "begun", next->status != GAME_CHALLENGE);
    json_set_flag(object, "yours", next->seats[next->challenger].player == player);
    return object;
}

static gboolean may_claim(Core *core, const Game *game, int64_t player)
{
    return game->status == GAME_RUNNING && game->level == NULL && game->tournament == 0 &&
           !game_awaits(game, player) && record_both_moved(&game->record) &&
           !(game_has_live_clock(game) && view_clock_runs(game)) &&
           turn_until_claim(core, game) <= 0;
}

/* NULL unless a room is to vote. The choices are not shown, so that nobody just follows. */
static json_object *view_vote(Core *core, const Game *game)
{
    if (!game_takes_votes(game))
        return NULL;

    json_object *object = json_object_new_object();
    json_set_number(object, "votes", store_voters(core->store, game->id, game->step));
    json_set_number(object, "window", game->vote_window);
    return object;
}

static json_object *view_lesson(const Game *game)
{
    if (game->kind != GAME_LESSON)
        return NULL;

    json_object *object = json_object_new_object();
    json_set_number(object, "step", lesson_step(game->record.plies));
    json_set_number(object, "board", game->status == GAME_RUNNING ? lesson_words_board(game) : 0);
    return object;
}

static void add_players_part(json_object *object, Core *core, const Game *game, int64_t player)
{
    json_set_text(object, "you", letter_of(game_side_of(game, player)));
    json_set_text(object, "key", game->key);
    json_set(object, "hint",
             game->hint_step == game->step + 1 && game_awaits(game, player)
                 ? json_object_new_int(game->hint)
                 : NULL);
    json_set(object, "rematch", view_rematch(core, game, player));
    json_set_flag(object, "mayClaim", may_claim(core, game, player));
}

json_object *view_game(Core *core, const Game *game, int64_t player)
{
    static const char *const statuses[] = {
        [GAME_CHALLENGE] = "challenge", [GAME_RUNNING] = "running", [GAME_OVER] = "over"};
    g_autofree char *x = view_name(core, game, SIDE_X);
    g_autofree char *o = view_name(core, game, SIDE_O);
    json_object *object = render_json_object(&game->record, game->result, game->id, x, o);
    json_object *seats = json_object_new_object();

    for (Side side = SIDE_X; side <= SIDE_O; side++)
        json_set(seats, letter_of(side), view_seat(core, game, side));
    json_set_text(object, "status", statuses[game->status]);
    json_set_text(object, "ending", game->status == GAME_OVER ? export_ending(game->ending) : NULL);
    json_set_number(object, "step", game->step);
    json_set(object, "seats", seats);
    json_set_text(object, "level", game->level);
    json_set_flag(object, "puzzle", game_is_puzzle(game));
    json_set_flag(object, "rated", game_is_rated(game));
    json_set_flag(object, "toss", game->toss);
    json_set_text(object, "clock", clock_is_set(game->clock) ? clock_name(game->clock).text : NULL);
    json_set_flag(object, "ticking", view_clock_runs(game));
    json_set_flag(object, "byLink", game->code != NULL);
    json_set(object, "offer", view_offer(game));
    json_set(object, "tournament",
             game->tournament != 0 ? json_object_new_int64(game->tournament) : NULL);
    json_set(object, "lesson", view_lesson(game));
    json_set(object, "origin", game->origin != 0 ? json_object_new_int64(game->origin) : NULL);
    json_set_number(object, "start", game->start);
    json_set(object, "vote", view_vote(core, game));
    if (game_seats(game, player))
        add_players_part(object, core, game, player);
    return object;
}

json_object *view_talk(const Game *game, const TalkLine *line, gboolean is_earlier)
{
    json_object *object = json_object_new_object();
    g_autofree char *name = text_without_address(line->name);

    json_set_text(object, "type", "talk");
    json_set_number(object, "game", game->id);
    json_set_number(object, "id", line->id);
    json_set_text(object, "name", name);
    json_set_text(object, "side",
                  game_seats(game, line->speaker) ? letter_of(game_side_of(game, line->speaker))
                                                  : NULL);
    json_set_text(object, "text", line->text);
    json_set_flag(object, "earlier", is_earlier);
    return object;
}

/* Takes over the games. */
static json_object *view_games(const Visit *visit, GPtrArray *games)
{
    json_object *array = json_object_new_array();

    for (guint i = 0; i < games->len; i++)
        json_object_array_add(array, view_game(visit->web->core, games->pdata[i], visit->player));
    g_ptr_array_unref(games);
    return array;
}

static json_object *view_visitor(const Visit *visit)
{
    if (visit->session == NULL)
        return NULL;

    json_object *object = json_object_new_object();
    g_autofree char *chosen = store_player_name(visit->web->core->store, visit->player);
    g_autofree char *name = text_without_address(chosen != NULL ? chosen : visit->session->name);
    json_set_text(object, "name", name);
    json_set_flag(object, "guest", visit->session->kind == SESSION_GUEST);
    return object;
}

json_object *view_lobby(const Visit *visit)
{
    Core *core = visit->web->core;
    json_object *object = json_object_new_object();
    json_object *levels = json_object_new_array();

    for (const AiPlayer *const *player = ai_players; *player != NULL; player++)
        json_object_array_add(levels, json_object_new_string((*player)->level));
    json_set(object, "you", view_visitor(visit));
    json_set_flag(object, "guests", visit->web->options->guests);
    json_set(object, "levels", levels);
    json_set_text(object, "level", ai_player_or_default(core->settings->level)->level);
    json_set(object, "open", view_games(visit, store_games_of_player(core->store, visit->player)));
    json_set(
        object, "finished",
        view_games(visit, store_games_finished(core->store, visit->player, NULL, LOBBY_FINISHED)));
    json_set(object, "live",
             view_games(visit, store_games_published(core->store, LOBBY_PUBLISHED)));
    return object;
}
