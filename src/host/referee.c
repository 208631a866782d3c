#include "host/referee.h"

#include "host/announce.h"
#include "host/bot.h"
#include "host/expiry.h"
#include "host/puzzle.h"
#include "host/rating.h"
#include "host/timing.h"
#include "store/players.h"

#define CHALLENGE_LIFE DAY
#define FIRST_MOVE_LIFE (3 * DAY)

enum {
    LESSONS = 3
};

gboolean referee_is_new(const Seat *seat)
{
    return seat->player != 0 && seat->practice < LESSONS;
}

/* Once both sides have moved, `due` is left as it is: it is early enough, and dear to change. */
static void save_turn(Host *host, Game *game)
{
    game->updated = host_now(host);
    game->offer = OFFER_NONE;
    game->spent_offers = 0;
    timing_begin_turn(host, game);
    if (record_both_moved(&game->record) && game->step > 0) {
        store_game_save_turn(host->store, game);
        return;
    }
    game->due = game->updated + FIRST_MOVE_LIFE;
    store_game_save(host->store, game);
}

/* A player who has shut out all boards is not spared the clock. */
static void call_player(Host *host, const Game *game, Occasion occasion)
{
    if (!announce_to_followers(host, game, occasion) && timing_is_on(game))
        expiry_on_call(host,
                       &(Letter){.place = game->turn.place, .game = game->id, .step = game->step});
}

/* The bot's turn is not announced: its move follows, and one message tells of both. */
static void pass_turn(Host *host, const Game *game)
{
    if (bot_holds(game, game->record.position.turn))
        bot_think(host, game);
    else
        call_player(host, game, OCCASION_MOVE);
}

static void finish(Host *host, Game *game, Outcome result, GameEnding ending)
{
    game->status = GAME_OVER;
    game->result = result;
    game->ending = ending;
    game->updated = host_now(host);
    game->due = 0;
    g_clear_pointer(&game->code, g_free);
    if (result != OUTCOME_OPEN || game_is_puzzle(game))
        rating_record(host, game);
    store_game_save(host->store, game);
    ai_pool_cancel(host->pool, game->id);
}

void referee_open(Host *host, Game *game)
{
    game->status = GAME_CHALLENGE;
    game->record = record_start();
    game->created = game->updated = host_now(host);
    game->due = game->created + CHALLENGE_LIFE;
    store_game_save(host->store, game);
}

void referee_begin(Host *host, Game *game)
{
    if (game->toss && host->world->random(host->world) % 2 != 0) {
        Seat x = game->seats[SIDE_X];
        game->seats[SIDE_X] = game->seats[SIDE_O];
        game->seats[SIDE_O] = x;
        game->challenger = side_other(game->challenger);
    }
    game->status = GAME_RUNNING;
    game->seats[SIDE_X].left = game->seats[SIDE_O].left = game->clock.base;
    g_clear_pointer(&game->code, g_free);
    /* While no game is open, nothing else saves it. */
    uptime_save(host->uptime);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        if (!bot_holds(game, side))
            puzzle_put_away(host, &game->seats[side]);
    }
    save_turn(host, game);

    /* Read back, for what the store knows of the newly seated player. */
    g_autoptr(Game) begun = store_game_get(host->store, game->id);
    if (begun == NULL)
        return;
    announce_start(host, begun);
    pass_turn(host, begun);
}

void referee_move(Host *host, Game *game, int cell, int64_t lag)
{
    Seat *mover = &game->seats[game->record.position.turn];

    if (!timing_charge(host, game, lag)) {
        referee_flag(host, game);
        return;
    }
    if (timing_is_on(game))
        mover->left += game->clock.increment;
    if (referee_is_new(mover))
        store_player_practise(host->store, mover->player);
    record_play(&game->record, cell);
    game->step++;
    if (game->record.position.outcome != OUTCOME_OPEN) {
        referee_end(host, game, game->record.position.outcome, ENDING_PLAYED_OUT);
        return;
    }
    save_turn(host, game);
    pass_turn(host, game);
}

void referee_take_back(Host *host, Game *game, Side side)
{
    if (!timing_charge(host, game, 0)) {
        referee_flag(host, game);
        return;
    }
    ai_pool_cancel(host->pool, game->id);

    int kept = game->record.plies - (game->record.position.turn == side ? 2 : 1);
    for (int ply = MAX(kept, 2); ply < game->record.plies; ply++) {
        Seat *seat = &game->seats[side_of_ply(ply)];
        seat->left = MAX(seat->left - game->clock.increment, MIN(seat->left, SECOND));
    }
    game->record = record_until(&game->record, kept);
    game->step++;
    save_turn(host, game);
    call_player(host, game, OCCASION_TAKEBACK);
}

void referee_end(Host *host, Game *game, Outcome result, GameEnding ending)
{
    finish(host, game, result, ending);
    announce_to_followers(host, game, OCCASION_MOVE);
}

void referee_flag(Host *host, Game *game)
{
    referee_end(host, game, side_wins(side_other(game->record.position.turn)), ENDING_ON_TIME);
}

void referee_call_off(Host *host, Game *game, GameEnding ending)
{
    finish(host, game, OUTCOME_OPEN, ending);
}
