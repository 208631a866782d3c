#include "web/game_night_view.h"

#include "base/text.h"
#include "host/club/seeks.h"
#include "host/core/players.h"
#include "host/voice/standings.h"
#include "render/render.h"
#include "store/games.h"
#include "store/places.h"
#include "store/tournaments.h"
#include "web/view.h"

enum {
    /* Beside the visitor's own. A daily tournament may have 240 at once. */
    BOARDS_SHOWN = 16,
    LOBBY_WAITING = 12,
    LOBBY_TOURNAMENTS = 12,
};

static gboolean is_in_its_room(const Visit *visit, const Tournament *tournament)
{
    g_autoptr(Place) room = store_place_get(visit->web->core->store, tournament->room);

    return players_is_in_room(visit->web->core, visit->player, room);
}

static gboolean is_opener(const Visit *visit, const Tournament *tournament)
{
    return visit->player != 0 && tournament->opener == visit->player;
}

/* Whoever comes to its room later has not been shown it. */
static gboolean is_invited(const Visit *visit, const Tournament *tournament)
{
    return tournament_entrant_of(tournament, visit->player) >= 0 || is_opener(visit, tournament) ||
           (!tournament_has_ended(tournament) && is_in_its_room(visit, tournament));
}

gboolean game_night_view_shows(const Visit *visit, const Tournament *tournament)
{
    return tournament->listed || is_invited(visit, tournament);
}

static json_object *view_entrants(const Visit *visit, const Tournament *tournament)
{
    json_object *array = json_object_new_array();

    for (int i = 0; i < tournament->event.size; i++) {
        json_object *object = json_object_new_object();
        g_autofree char *whole = standings_plain_name(visit->audience, tournament, i);
        g_autofree char *name = text_without_address(whole);
        json_set_text(object, "name", name);
        json_set_flag(object, "left", tournament->event.has_left[i]);
        json_set_flag(object, "won", tournament->entrants[i].has_won);
        json_object_array_add(array, object);
    }
    return array;
}

static json_object *view_table(const Tournament *tournament)
{
    json_object *array = json_object_new_array();
    Score scores[ENTRANTS_MAX];
    int count = round_robin_scores(&tournament->event, scores);

    for (const Score *score = scores; score < scores + count; score++) {
        json_object *object = json_object_new_object();
        json_set_number(object, "entrant", score->entrant);
        json_set_number(object, "rank", score->rank);
        json_set(object, "points", standings_json_points(2 * score->half_points));
        json_set(object, "tiebreak", standings_json_points(score->tiebreak));
        json_set_number(object, "played", score->played);
        json_object_array_add(array, object);
    }
    return array;
}

static json_object *view_pairings(const Tournament *tournament)
{
    static const char *const states[] = {[PAIRING_WAITS] = "waiting",
                                         [PAIRING_RUNS] = "running",
                                         [PAIRING_PLAYED] = "played",
                                         [PAIRING_FORFEITED] = "forfeited",
                                         [PAIRING_VOID] = "void"};
    json_object *array = json_object_new_array();

    for (int i = 0; i < tournament->event.count; i++) {
        const Pairing *pairing = &tournament->event.pairings[i];
        json_object *object = json_object_new_object();
        json_set_number(object, "round", pairing->round);
        json_set_number(object, "x", pairing->entrants[SIDE_X]);
        json_set_number(object, "o", pairing->entrants[SIDE_O]);
        json_set_text(object, "state", states[pairing->state]);
        json_set(object, "result", render_json_result(pairing->result));
        json_set(object, "game", pairing->game != 0 ? json_object_new_int64(pairing->game) : NULL);
        json_object_array_add(array, object);
    }
    return array;
}

/* A room may have stopped being listed since the tournament was opened. */
static json_object *view_boards(const Visit *visit, const Tournament *tournament, gboolean sees_all)
{
    json_object *array = json_object_new_array();
    int own = tournament_entrant_of(tournament, visit->player);
    int others = 0;

    for (int i = 0; i < tournament->event.count; i++) {
        const Pairing *pairing = &tournament->event.pairings[i];
        gboolean is_own = pairing->entrants[SIDE_X] == own || pairing->entrants[SIDE_O] == own;
        if (pairing->state != PAIRING_RUNS || (!is_own && others++ >= BOARDS_SHOWN))
            continue;

        g_autoptr(Game) game = store_game_get(visit->web->core->store, pairing->game);
        if (game != NULL && (sees_all || game_is_published(game)))
            json_object_array_add(array, view_game(visit->web->core, game, visit->player));
    }
    return array;
}

static json_object *view_outline(const Tournament *tournament)
{
    json_object *object = json_object_new_object();

    json_set_text(object, "type", "tournament");
    json_set_number(object, "tournament", tournament->id);
    json_set_text(object, "status", tournament_status_word(tournament));
    json_set_flag(object, "cancelled", tournament->status == TOURNAMENT_CANCELLED);
    json_set_text(object, "clock", clock_name(tournament->clock).text);
    json_set_flag(object, "live", tournament_is_live(tournament));
    json_set_flag(object, "rated", !tournament->casual);
    json_set_number(object, "size", tournament->event.size);
    json_set_number(object, "round", tournament_round(tournament));
    json_set_number(object, "rounds", tournament_rounds(tournament));
    return object;
}

static gboolean may_join(const Visit *visit, const Tournament *tournament)
{
    if (tournament_has_ended(tournament) || tournament_has_player(tournament, visit->player) ||
        !is_in_its_room(visit, tournament))
        return FALSE;
    if (tournament->status == TOURNAMENT_OPEN)
        return tournament->event.size < ENTRANTS_MAX;
    return tournament_entrant_of(tournament, visit->player) >= 0 &&
           tournament_count(tournament, PAIRING_WAITS) > 0;
}

json_object *game_night_view_tournament(const Visit *visit, const Tournament *tournament)
{
    json_object *object = view_outline(tournament);
    gboolean sees_all = visit_has_key(visit, tournament->key) || is_invited(visit, tournament);
    int own = tournament_entrant_of(tournament, visit->player);

    json_set(object, "entrants", view_entrants(visit, tournament));
    json_set(object, "table", view_table(tournament));
    json_set(object, "pairings", view_pairings(tournament));
    json_set(object, "boards", view_boards(visit, tournament, sees_all));
    json_set_text(object, "key", sees_all ? tournament->key : NULL);
    json_set(object, "you", own >= 0 ? json_object_new_int(own) : NULL);
    json_set_flag(object, "mayJoin", may_join(visit, tournament));
    json_set_flag(object, "mayDirect", is_opener(visit, tournament));
    return object;
}

static json_object *view_tournaments(const Visit *visit)
{
    Store *store = visit->web->core->store;
    json_object *array = json_object_new_array();
    g_autoptr(GArray) ids = store_tournaments_unfinished(store);

    for (guint i = 0; i < ids->len && json_object_array_length(array) < LOBBY_TOURNAMENTS; i++) {
        g_autoptr(Tournament) tournament =
            store_tournament_get(store, g_array_index(ids, int64_t, i));
        if (tournament != NULL && game_night_view_shows(visit, tournament))
            json_object_array_add(array, view_outline(tournament));
    }
    return array;
}

static json_object *view_terms(Clock clock, gboolean casual)
{
    json_object *object = json_object_new_object();

    json_set_text(object, "clock", clock_is_set(clock) ? clock_name(clock).text : NULL);
    json_set_flag(object, "rated", !casual);
    return object;
}

static json_object *view_waiting(const Visit *visit)
{
    json_object *array = json_object_new_array();

    if (visit->session == NULL || visit->session->kind == SESSION_GUEST)
        return array;

    g_autoptr(GArray) others = seeks_waiting_for(visit->web->core, visit->player);
    for (guint i = 0; i < others->len && i < LOBBY_WAITING; i++) {
        const Waiting *waiting = &g_array_index(others, Waiting, i);
        json_object *object = view_terms(waiting->clock, waiting->casual);
        g_autofree char *command = waiting_command(waiting);
        json_set_text(object, "name", waiting->name);
        json_set_text(object, "command", command);
        json_object_array_add(array, object);
    }
    return array;
}

void game_night_view_add_to_lobby(json_object *lobby, const Visit *visit)
{
    Store *store = visit->web->core->store;
    g_autoptr(Seek) seek = store_seek_of(store, visit->player);

    json_set(lobby, "tournaments", view_tournaments(visit));
    json_set(lobby, "waiting", view_waiting(visit));
    json_set(lobby, "seek", seek != NULL ? view_terms(seek->clock, seek->casual) : NULL);
    json_set_flag(lobby, "notify", store_subscriber_place(store, visit->player) != 0);
}
