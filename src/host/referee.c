#include "host/referee.h"

#include "host/announce.h"
#include "host/bot.h"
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

static void touch(Host *host, Game *game)
{
    game->updated = host_now(host);
    if (game->status == GAME_CHALLENGE)
        game->due = game->updated + CHALLENGE_LIFE;
    else if (game->status == GAME_RUNNING && game->record.plies < 2)
        game->due = game->updated + FIRST_MOVE_LIFE;
    else
        game->due = 0;
}

/* The bot's turn is not announced: its move follows, and one message tells of both. */
static void pass_turn(Host *host, const Game *game)
{
    if (bot_holds(game, game->record.position.turn))
        bot_think(host, game);
    else
        announce_to_followers(host, game);
}

static void finish(Host *host, Game *game, Outcome result, GameEnding ending)
{
    game->status = GAME_OVER;
    game->result = result;
    game->ending = ending;
    touch(host, game);
    store_game_save(host->store, game);
    ai_pool_cancel(host->pool, game->id);
    if (result != OUTCOME_OPEN)
        announce_to_followers(host, game);
}

void referee_open(Host *host, Game *game, const Place *home)
{
    game->home = home->id;
    game->status = GAME_CHALLENGE;
    game->record = record_start();
    game->created = host_now(host);
    touch(host, game);
    store_game_save(host->store, game);
    store_game_follow(host->store, game, home, 0);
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
    touch(host, game);
    store_game_save(host->store, game);

    /* Read back, for what the store knows of the newly seated player. */
    g_autoptr(Game) begun = store_game_get(host->store, game->id);
    if (begun != NULL)
        pass_turn(host, begun);
}

void referee_move(Host *host, Game *game, int cell)
{
    const Seat *mover = &game->seats[game->record.position.turn];

    if (referee_is_new(mover))
        store_player_practise(host->store, mover->player);
    record_play(&game->record, cell);
    if (game->record.position.outcome != OUTCOME_OPEN) {
        finish(host, game, game->record.position.outcome, ENDING_PLAYED_OUT);
        return;
    }
    touch(host, game);
    store_game_save_move(host->store, game);
    pass_turn(host, game);
}

void referee_resign(Host *host, Game *game, Side side)
{
    finish(host, game, side_wins(side_other(side)), ENDING_RESIGNED);
}

void referee_call_off(Host *host, Game *game, GameEnding ending)
{
    finish(host, game, OUTCOME_OPEN, ending);
}
