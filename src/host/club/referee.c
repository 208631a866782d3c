#include "host/club/referee.h"

#include "host/club/results.h"
#include "host/core/place_settings.h"
#include "host/core/served_time.h"
#include "host/core/timers.h"
#include "host/core/turn_time.h"
#include "host/voice/announce.h"
#include "host/voice/caption.h"
#include "host/voice/links.h"
#include "host/voice/quiet_rooms.h"
#include "store/games.h"
#include "store/places.h"
#include "store/players.h"
#include "store/seeks.h"

/* Begins a turn and saves the game. Once both sides have moved, `due` is left alone: it is no later
 * than the new deadline, and to change it would rewrite an index on every move. */
static void save_turn(Core *core, Game *game)
{
    game->updated = core_now(core);
    game->offer = OFFER_NONE;
    game->spent_offers = 0;
    turn_begin(core, game);
    if (record_both_moved(&game->record) && game->step > 0) {
        store_game_save_turn(core->store, game);
        return;
    }
    game->due = game->updated + FIRST_MOVE_LIFE;
    store_game_save(core->store, game);
}

/* The clock of a player whom no chat calls starts at once. They play on a page, or have shut out
 * their own boards. */
static void call_player(Core *core, const Game *game, Occasion occasion)
{
    gboolean called = announce_to_followers(core, game, occasion);

    if (game_turn_is_timed(game) && (!called || turn_player_silenced_bot(core, game)))
        turn_start_clock(core, game->id, game->step, game->turn.place);
}

/* The bot's turn is not announced: its move follows, and one message tells of both. */
static void pass_turn(Core *core, const Game *game)
{
    if (game_bot_is_on_turn(game))
        g_array_append_val(core->bot_turns, game->id);
    else
        call_player(core, game, OCCASION_MOVE);
}

static void finish(Core *core, Game *game, Outcome result, GameEnding ending)
{
    game->status = GAME_OVER;
    game->result = result;
    game->ending = ending;
    game->updated = core_now(core);
    game->due = 0;
    g_clear_pointer(&game->code, g_free);
    if (result != OUTCOME_OPEN || game_is_puzzle(game))
        results_record(core, game);
    store_game_save(core->store, game);
    ai_pool_cancel(core->pool, game->id);
    if (game->tournament != 0)
        timers_set(core, TIMER_TOURNAMENT, game->tournament, 0);
}

void referee_open(Core *core, Game *game)
{
    game->status = GAME_CHALLENGE;
    game->record = record_start();
    game->created = game->updated = core_now(core);
    game->due = game->created + CHALLENGE_LIFE;
    store_game_save(core->store, game);
}

/* Ends the puzzle that a seat's player has open in the seat's place, so that their moves there need
 * no game's number. */
static void put_away_puzzle(Core *core, const Seat *seat)
{
    g_autoptr(GArray) ids = store_puzzles_open(core->store, seat->player, seat->place);

    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(Game) game = store_game_get(core->store, g_array_index(ids, int64_t, i));
        if (game != NULL)
            referee_call_off(core, game, ENDING_CANCELLED);
    }
}

/* Nobody can play two people against the clock at once. */
static void drop_live_seek(Core *core, const Game *game, const Seat *seat)
{
    g_autoptr(Seek) seek = game->level == NULL && game_has_live_clock(game)
                               ? store_seek_of(core->store, seat->player)
                               : NULL;

    if (seek != NULL && seek->clock.base != 0)
        store_seek_remove(core->store, seek->id);
}

static void prepare_page(Core *core, Game *game)
{
    g_autoptr(Place) home = store_place_get(core->store, game->home);

    links_make_key(core, game);
    announce_move_seats_to_chats(core, game);
    if (home != NULL && !game_is_puzzle(game) && place_publishes(core, home, game->private))
        game->listed = BOTH_SIDES;
}

void referee_begin(Core *core, Game *game)
{
    if (game->toss && core->world->random(core->world) % 2 != 0) {
        Seat x = game->seats[SIDE_X];
        game->seats[SIDE_X] = game->seats[SIDE_O];
        game->seats[SIDE_O] = x;
        game->challenger = side_other(game->challenger);
    }
    game->status = GAME_RUNNING;
    prepare_page(core, game);
    game->seats[SIDE_X].left = game->seats[SIDE_O].left = game->clock.base;
    g_clear_pointer(&game->code, g_free);
    /* While no game is open, nothing else saves the served time. */
    served_time_save(core->served);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        if (!game_bot_plays(game, side))
            put_away_puzzle(core, &game->seats[side]);
        drop_live_seek(core, game, &game->seats[side]);
    }
    save_turn(core, game);

    /* The game is read back to learn whether the newly seated player is a newcomer. */
    g_autoptr(Game) begun = store_game_get(core->store, game->id);
    if (begun == NULL)
        return;
    quiet_rooms_begin(core, begun);
    pass_turn(core, begun);
}

void referee_move(Core *core, Game *game, int cell, int64_t lag)
{
    Seat *mover = &game->seats[game->record.position.turn];

    if (!turn_charge(core, game, lag)) {
        referee_flag(core, game);
        return;
    }
    if (game_turn_is_timed(game) && !game_awaits_first_move(game))
        mover->left += game->clock.increment;
    if (seat_is_new(mover))
        store_player_practise(core->store, mover->player);
    record_play(&game->record, cell);
    game->step++;
    if (game->record.position.outcome != OUTCOME_OPEN) {
        referee_end(core, game, game->record.position.outcome, ENDING_PLAYED_OUT);
        return;
    }
    save_turn(core, game);
    pass_turn(core, game);
}

void referee_take_back(Core *core, Game *game, Side side)
{
    if (!turn_charge(core, game, 0)) {
        referee_flag(core, game);
        return;
    }
    ai_pool_cancel(core->pool, game->id);

    int kept = game->record.plies - (game->record.position.turn == side ? 2 : 1);
    /* The increments of the moves that are taken back go with them. */
    for (int ply = MAX(kept, 2); ply < game->record.plies; ply++) {
        Seat *seat = &game->seats[side_of_ply(ply)];
        seat->left = MAX(seat->left - game->clock.increment, MIN(seat->left, SECOND));
    }
    game->record = record_until(&game->record, kept);
    game->step++;
    save_turn(core, game);
    call_player(core, game, OCCASION_TAKEBACK);
}

void referee_end(Core *core, Game *game, Outcome result, GameEnding ending)
{
    finish(core, game, result, ending);
    announce_to_followers(core, game, OCCASION_MOVE);
    quiet_rooms_suggest(core, game);
}

void referee_resign(Core *core, Game *game, int64_t player)
{
    referee_end(core, game, side_wins(game_side_against(game, player)), ENDING_RESIGNED);
}

void referee_flag(Core *core, Game *game)
{
    referee_end(core, game, side_wins(side_other(game->record.position.turn)),
                game_awaits_first_move(game) ? ENDING_FORFEITED : ENDING_ON_TIME);
}

void referee_withdraw(Core *core, Game *game, Side side)
{
    referee_end(core, game, side_wins(side_other(side)),
                game->record.plies > (int)side ? ENDING_RESIGNED : ENDING_FORFEITED);
}

void referee_call_off(Core *core, Game *game, GameEnding ending)
{
    finish(core, game, OUTCOME_OPEN, ending);
}
