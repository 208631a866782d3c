#include "host/expiry.h"

#include "host/announce.h"
#include "host/bot.h"
#include "host/people.h"
#include "host/referee.h"
#include "host/timing.h"

/* An account that another process serves may have anything waiting for it. */
static int64_t heard_until(Host *host, const Place *place)
{
    Chat *chat = courier_chat(host->courier, place->account);

    return chat != NULL ? chat_heard_until(chat, place->address, host_now(host)) : 0;
}

static gboolean may_yet_be_answered(Host *host, const Game *game, const Place *current)
{
    if (host_now(host) - game->due > COMMAND_AGE_MAX)
        return FALSE;

    g_autoptr(GPtrArray) places = store_places_following(host->store, game->id);
    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        if ((current == NULL || place->id != current->id) && heard_until(host, place) < game->due)
            return TRUE;
    }
    return FALSE;
}

static void expire(Host *host, Game *game)
{
    if (game->status == GAME_CHALLENGE)
        say_to_followers(host, game, NULL, SAY_CHALLENGE_EXPIRED, game->id);
    else
        say_to_followers(host, game, NULL, SAY_NEVER_BEGAN, game->id,
                         side_letter(game->record.position.turn));
    referee_call_off(host, game, ENDING_EXPIRED);
}

static void look_again(Host *host, Game *game)
{
    game->due = host_now(host) + timing_until_due(host, game);
    store_game_save(host->store, game);
}

void expiry_on_call(void *data, const Letter *letter)
{
    Host *host = data;
    g_autoptr(Game) game = store_game_get(host->store, letter->game);

    if (game == NULL || !timing_is_on(game) || game->step != letter->step ||
        game->turn.stage != TURN_UNCALLED)
        return;
    timing_start_clock(host, game, letter->place);
    look_again(host, game);
    if (game->clock.base != 0)
        host_keep_time(host);
}

static Chat *chat_at(Host *host, const Place *place)
{
    return place != NULL ? courier_chat(host->courier, place->account) : NULL;
}

/* What has been used is charged, and the board that waits for the bot's return starts it again. */
static void stop_clock(Host *host, int64_t id, const Place *place)
{
    g_autoptr(Game) game = store_game_get(host->store, id);

    if (game == NULL)
        return;

    Seat *seat = &game->seats[game->record.position.turn];
    timing_charge(host, game, 0);
    seat->left = MAX(seat->left, SECOND);
    game->turn.stage = TURN_UNCALLED;
    announce_in(host, game, place, OCCASION_MOVE);
    look_again(host, game);
}

void expiry_watch_places(Host *host)
{
    g_autoptr(GPtrArray) places = store_places_ticking(host->store);

    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        Chat *chat = chat_at(host, place);
        if (chat == NULL || chat_heard_until(chat, NULL, host_now(host)) == 0 ||
            heard_until(host, place) != 0)
            continue;

        g_autoptr(GArray) ids = store_games_ticking_in(host->store, place->id);
        for (guint n = 0; n < ids->len; n++)
            stop_clock(host, g_array_index(ids, int64_t, n), place);
    }
}

gboolean expiry_is_surely_late(Host *host, const Game *game, int64_t deadline)
{
    g_autoptr(Place) place = store_place_get(host->store, game->turn.place);
    Chat *chat = chat_at(host, place);
    int64_t heard = chat != NULL ? heard_until(host, place) : 0;

    if (heard != 0 && heard < deadline && chat->ops->hark != NULL)
        chat->ops->hark(chat, place->address);
    return heard != 0 && heard >= deadline;
}

/* Its account's uptime stands still for good, if the operator has taken that out. */
static gboolean is_orphaned(Host *host, const Game *game)
{
    g_autoptr(Place) place = store_place_get(host->store, game->turn.place);

    return chat_at(host, place) == NULL && host_now(host) - game->updated > 3 * ABANDONED_AFTER;
}

static void abandon(Host *host, Game *game)
{
    if (!game_is_puzzle(game))
        say_to_followers(host, game, NULL, SAY_ABANDONED, game->id);
    referee_call_off(host, game, ENDING_EXPIRED);
}

static void run_out_of_days(Host *host, Game *game)
{
    Side waiting = side_other(game->record.position.turn);

    if (bot_holds(game, waiting)) {
        referee_end(host, game, side_wins(waiting), ENDING_ON_TIME);
        return;
    }
    announce_to_side(host, game, waiting, NULL, SAY_MAY_CLAIM, game->id, game->id);
    game->turn.stage = TURN_OVERDUE;
    look_again(host, game);
}

static void remind(Host *host, Game *game)
{
    Side side = game->record.position.turn;
    int64_t left = timing_left(host, game, side);

    if (left > 0)
        announce_to_side(host, game, side, NULL, SAY_REMINDER, game->id,
                         clock_duration(left, false).text);
    game->turn.stage = TURN_REMINDED;
    look_again(host, game);
}

/* `due` is only the soonest that anything can happen: a move or an outage may have put it off. */
static void time_turn(Host *host, Game *game)
{
    int64_t wait = timing_until_due(host, game);
    TurnStage stage = timing_is_on(game) ? game->turn.stage : TURN_UNCALLED;

    if (is_orphaned(host, game)) {
        abandon(host, game);
        return;
    }
    if (wait > 0) {
        look_again(host, game);
    } else if (!expiry_is_surely_late(host, game, host_now(host) + wait)) {
        return;
    } else if (stage == TURN_UNCALLED || stage == TURN_OVERDUE) {
        abandon(host, game);
    } else if (game->clock.base != 0) {
        referee_flag(host, game);
    } else {
        if (stage == TURN_RUNNING)
            remind(host, game);
        if (timing_until_due(host, game) <= 0)
            run_out_of_days(host, game);
    }
}

void expiry_run(Host *host, int64_t time, const Place *current)
{
    g_autoptr(GArray) ids = store_games_due(host->store, time);

    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(Game) game = store_game_get(host->store, g_array_index(ids, int64_t, i));
        if (game == NULL)
            continue;
        if (game->status == GAME_RUNNING && record_both_moved(&game->record))
            time_turn(host, game);
        else if (!may_yet_be_answered(host, game, current))
            expire(host, game);
    }
}
