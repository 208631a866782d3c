#include "host/club/pairings.h"

#include "host/club/new_game.h"
#include "host/club/referee.h"
#include "host/core/accounts.h"
#include "host/core/players.h"
#include "host/core/turn_time.h"
#include "host/voice/announce.h"
#include "host/voice/private_play.h"
#include "host/voice/whispers.h"
#include "store/blocks.h"
#include "store/follows.h"
#include "store/games.h"

/* Only a block that may be shown in the room counts, since the room sees what comes of it. */
static gboolean has_blocked(Core *core, const Tournament *tournament, const Place *room,
                            int entrant, int other)
{
    g_auto(GStrv) rooms = store_block_rooms(core->store, tournament->entrants[entrant].player,
                                            tournament->entrants[other].player);
    const char *const *made_in = (const char *const *)rooms;

    return g_strv_contains(made_in, whispers_room(core, room)) ||
           (!tournament->anonymous && g_strv_contains(made_in, KNOWN_BY_ADDRESS));
}

/* A bit for each side that will not play. A block costs its maker the game, so that nobody can use
 * one to avoid a loss. */
static unsigned absent_sides(Core *core, const Tournament *tournament, const Place *room,
                             const Pairing *pairing)
{
    unsigned left = 0;
    unsigned blocking = 0;

    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        int entrant = pairing->entrants[side];
        if (tournament->event.has_left[entrant])
            left |= 1U << side;
        if (has_blocked(core, tournament, room, entrant, pairing->entrants[side_other(side)]))
            blocking |= 1U << side;
    }
    return left != 0 ? left : blocking;
}

static gboolean is_next(const Tournament *tournament, const Pairing *pairing, int last_round)
{
    return pairing->state == PAIRING_WAITS &&
           (pairing->round <= last_round + 1 || !tournament_is_live(tournament));
}

gboolean pairings_any_playable(Core *core, const Tournament *tournament, const Place *room)
{
    int last_round = tournament_round(tournament);

    for (int i = 0; i < tournament->event.count; i++) {
        const Pairing *pairing = &tournament->event.pairings[i];
        if (is_next(tournament, pairing, last_round) &&
            absent_sides(core, tournament, room, pairing) == 0)
            return TRUE;
    }
    return FALSE;
}

/* The game stays out of the room, unless that is the only way to reach one of its players. */
static void reach_players(Core *core, const Game *game, const Place *room, GArray *ways)
{
    Boards boards = BOARDS_RESULTS;

    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        g_autoptr(Place) stand_in = private_play_open(core, game, side, room);
        Sentence way = private_play_directions(core, stand_in, room);
        if (stand_in != NULL)
            g_array_append_val(ways, way);
        else
            boards = BOARDS_ALL;
    }
    store_follow_set_boards(core->store, game->id, room->id, boards);
}

static void begin_game(Core *core, const Tournament *tournament, const Place *room,
                       Pairing *pairing, GArray *ways)
{
    Game model = {.tournament = tournament->id,
                  .private = tournament->private,
                  .casual = tournament->casual,
                  .clock = tournament->clock,
                  .key = tournament->key};

    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const Entrant *entrant = &tournament->entrants[pairing->entrants[side]];
        model.casual |= entrant->unrated;
        model.seats[side] = (Seat){.player = entrant->player,
                                   .identity = entrant->identity,
                                   .label = entrant->label,
                                   .place = room->id};
    }

    g_autoptr(Game) game = new_game_of_seats(core, room, &model);
    reach_players(core, game, room, ways);
    referee_begin(core, game);
    pairing->game = game->id;
    pairing->state = PAIRING_RUNS;
}

void pairings_begin(Core *core, Tournament *tournament, const Place *room, GArray *ways)
{
    int last_round = tournament_round(tournament);

    for (int i = 0; i < tournament->event.count; i++) {
        Pairing *pairing = &tournament->event.pairings[i];
        if (!is_next(tournament, pairing, last_round))
            continue;

        unsigned absent = absent_sides(core, tournament, room, pairing);
        if (absent == 0) {
            begin_game(core, tournament, room, pairing, ways);
        } else if (absent == BOTH_SIDES) {
            pairing->state = PAIRING_VOID;
        } else {
            pairing->state = PAIRING_FORFEITED;
            pairing->result = side_wins(absent & 1U << SIDE_X ? SIDE_O : SIDE_X);
        }
    }
}

/* The board of someone who has left the room may never arrive, and the others must not wait for
 * that. */
static void start_clock_of_absentee(Core *core, const Game *game, const Place *room)
{
    if (game->turn.stage == TURN_UNCALLED && accounts_heard_until(core, room) != 0 &&
        core_now(core) - game->updated > MINUTE / 2 &&
        !chat_is_relayed(game->seats[game->record.position.turn].identity) &&
        !players_is_in_room(core, game->seats[game->record.position.turn].player, room))
        turn_start_clock(core, game->id, game->step, room->id);
}

static void oversee(Core *core, const Tournament *tournament, const Pairing *pairing, Game *game,
                    const Place *room)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        if (game->status == GAME_RUNNING && tournament->event.has_left[pairing->entrants[side]])
            referee_withdraw(core, game, side);
    }
    if (game->status == GAME_RUNNING)
        start_clock_of_absentee(core, game, room);
}

static gboolean has_moved_anywhere(Core *core, const Tournament *tournament, int entrant)
{
    for (int i = 0; i < tournament->event.count; i++) {
        const Pairing *pairing = &tournament->event.pairings[i];
        for (Side side = SIDE_X; side <= SIDE_O; side++) {
            g_autoptr(Game) game = pairing->entrants[side] == entrant
                                       ? store_game_get(core->store, pairing->game)
                                       : NULL;
            if (game != NULL && game->record.plies > (int)side)
                return TRUE;
        }
    }
    return FALSE;
}

/* Someone with many daily games may overlook one. Returns whether the loser was withdrawn. */
static gboolean withdraw_no_show(Core *core, Tournament *tournament, const Pairing *pairing,
                                 Bulletin *bulletin)
{
    int loser = pairing->entrants[side_other(outcome_winner(pairing->result))];
    gboolean is_live = tournament_is_live(tournament);

    if (pairing->state != PAIRING_FORFEITED || tournament->event.has_left[loser] ||
        (!is_live && has_moved_anywhere(core, tournament, loser)))
        return FALSE;
    tournament->event.has_left[loser] = TRUE;
    bulletin_add_person(bulletin,
                        tournament_count(tournament, PAIRING_WAITS) > 0 ? SAY_WITHDRAWN_FOR_NOW
                                                                        : SAY_WITHDRAWN,
                        loser);
    return TRUE;
}

/* A player may have come back under another identity during the game. */
static void refresh_entrant(Entrant *entrant, const Seat *seat)
{
    if (entrant->player != seat->player || seat->identity == NULL)
        return;
    g_free(entrant->identity);
    entrant->identity = g_strdup(seat->identity);
}

/* `game` is NULL if it is damaged. */
static void take_result(Tournament *tournament, Pairing *pairing, const Game *game)
{
    if (game == NULL || game->result == OUTCOME_OPEN) {
        pairing->state = PAIRING_VOID;
        return;
    }
    pairing->state = game->ending == ENDING_FORFEITED ? PAIRING_FORFEITED : PAIRING_PLAYED;
    pairing->result = game->result;
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        refresh_entrant(&tournament->entrants[pairing->entrants[side]], &game->seats[side]);
}

void pairings_collect(Core *core, Tournament *tournament, Bulletin *bulletin)
{
    gboolean anyone_withdrawn = FALSE;

    for (int i = 0; i < tournament->event.count; i++) {
        Pairing *pairing = &tournament->event.pairings[i];
        if (pairing->state != PAIRING_RUNS)
            continue;

        g_autoptr(Game) game = store_game_get(core->store, pairing->game);
        if (game != NULL)
            oversee(core, tournament, pairing, game, bulletin->room);
        if (game != NULL && game->status == GAME_RUNNING)
            continue;
        take_result(tournament, pairing, game);
        bulletin_add_result(bulletin, pairing);
        anyone_withdrawn |= withdraw_no_show(core, tournament, pairing, bulletin);
    }
    if (anyone_withdrawn)
        pairings_collect(core, tournament, bulletin);
}

static void call_off(Core *core, Game *game)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        announce_to_side(core, game, side, NULL, SAY_CANCELLED, .game = game->id);
    referee_call_off(core, game, ENDING_CANCELLED);
}

gboolean pairings_release(Core *core, Tournament *tournament)
{
    gboolean any_goes_on = FALSE;

    for (int i = 0; i < tournament->event.count; i++) {
        Pairing *pairing = &tournament->event.pairings[i];
        if (pairing->state != PAIRING_RUNS)
            continue;

        g_autoptr(Game) game = store_game_get(core->store, pairing->game);
        take_result(tournament, pairing, game);
        if (game != NULL && game_awaits_first_move(game)) {
            call_off(core, game);
        } else if (game != NULL && game->status == GAME_RUNNING) {
            game->tournament = 0;
            store_game_save(core->store, game);
            any_goes_on = TRUE;
        }
    }
    return any_goes_on;
}
