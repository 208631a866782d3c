#include "host/club/deadlines.h"

#include "host/club/referee.h"
#include "host/core/accounts.h"
#include "host/core/turn_time.h"
#include "host/outbox/failure_notices.h"
#include "host/voice/announce.h"
#include "host/voice/caption.h"
#include "host/voice/say.h"
#include "store/games.h"
#include "store/places.h"

/* Whether some place of the game has not been read up to its deadline. */
static gboolean may_yet_be_answered(Core *core, const Game *game, const Place *current)
{
    if (core_now(core) - game->due > COMMAND_AGE_MAX)
        return FALSE;

    g_autoptr(GPtrArray) places = store_places_following(core->store, game->id);
    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        if ((current == NULL || place->id != current->id) &&
            accounts_heard_until(core, place) < game->due)
            return TRUE;
    }
    return FALSE;
}

/* Ends a challenge that nobody took, or a game in which a side never made its first move. */
static void expire(Core *core, Game *game)
{
    if (game->status == GAME_CHALLENGE)
        say_to_followers(core, game, SAY_CHALLENGE_EXPIRED, .game = game->id);
    else
        say_to_followers(core, game, SAY_NEVER_BEGAN, .game = game->id,
                         .side = game->record.position.turn);
    referee_call_off(core, game, ENDING_EXPIRED);
}

static Chat *chat_at(Core *core, const Place *place)
{
    return place != NULL ? accounts_find(core, place->account) : NULL;
}

/* Stops the live clocks that run in a place. The time used so far is charged, and a new board
 * starts each again when it arrives. */
static void stop_clocks(Core *core, const Place *place)
{
    g_autoptr(GArray) ids = store_games_ticking_in(core->store, place->id);

    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(Game) game = store_game_get(core->store, g_array_index(ids, int64_t, i));
        if (game == NULL || turn_player_silenced_bot(core, game))
            continue;

        Seat *seat = &game->seats[game->record.position.turn];
        turn_charge(core, game, 0);
        seat->left = MAX(seat->left, SECOND);
        game->turn.stage = TURN_UNCALLED;
        announce_in(core, game, place, OCCASION_MOVE);
        turn_save_deadline(core, game);
    }
}

void deadlines_call_again(Core *core)
{
    g_autoptr(GPtrArray) places = failure_notices_take_places(core);

    for (guint i = 0; i < places->len; i++)
        stop_clocks(core, places->pdata[i]);
}

void deadlines_resume(Core *core)
{
    g_autoptr(GPtrArray) places = store_places_ticking(core->store);

    for (guint i = 0; i < places->len; i++) {
        g_autoptr(GArray) ids =
            store_games_ticking_in(core->store, ((Place *)places->pdata[i])->id);
        for (guint n = 0; n < ids->len; n++) {
            g_autoptr(Game) game = store_game_get(core->store, g_array_index(ids, int64_t, n));
            if (game != NULL && game->due > core_now(core) + turn_until_deadline(core, game))
                turn_save_deadline(core, game);
        }
    }
}

void deadlines_watch_places(Core *core)
{
    g_autoptr(GPtrArray) places = store_places_ticking(core->store);

    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        Chat *chat = chat_at(core, place);
        if (chat != NULL && accounts_is_online(core, chat) &&
            accounts_heard_until(core, place) == 0)
            stop_clocks(core, place);
    }
}

/* Where a move by the player on turn could still be on its way. A page's moves come at once, but
 * its player may have gone back to their chat. */
static Place *slowest_way_in(Core *core, const Game *game)
{
    g_autoptr(Place) called = store_place_get(core->store, game->turn.place);
    g_autoptr(Place) seated =
        called != NULL && accounts_is_page(core, called)
            ? store_place_get(core->store, game->seats[game->record.position.turn].place)
            : NULL;

    return seated != NULL && accounts_heard_until(core, seated) != 0 ? g_steal_pointer(&seated)
                                                                     : g_steal_pointer(&called);
}

gboolean deadlines_has_surely_passed(Core *core, const Game *game, int64_t deadline)
{
    g_autoptr(Place) place = slowest_way_in(core, game);
    Chat *chat = chat_at(core, place);

    if (chat == NULL)
        return FALSE;

    /* A player who has thrown the bot out of the room can still move in their direct chat. */
    const char *address =
        accounts_heard_until(core, place) == 0 && turn_player_silenced_bot(core, game)
            ? NULL
            : place->address;
    int64_t heard = chat_heard_until(chat, address, core_now(core));
    if (heard != 0 && heard < deadline && chat->ops->hark != NULL)
        chat->ops->hark(chat, address);
    return heard != 0 && heard >= deadline;
}

/* Whether the operator has long since removed the game's account. Its served time then stands still
 * for good. */
static gboolean is_orphaned(Core *core, const Game *game)
{
    g_autoptr(Place) place = store_place_get(core->store, game->turn.place);

    return chat_at(core, place) == NULL && core_now(core) - game->updated > 3 * ABANDONED_AFTER;
}

static void abandon(Core *core, Game *game)
{
    if (!game_is_puzzle(game))
        say_to_followers(core, game, SAY_ABANDONED, .game = game->id);
    referee_call_off(core, game, ENDING_EXPIRED);
}

static void run_out_of_days(Core *core, Game *game)
{
    Side waiting = side_other(game->record.position.turn);

    if (game_bot_plays(game, waiting) || game->tournament != 0) {
        referee_flag(core, game);
        return;
    }
    announce_reminder(core, game, waiting, PHRASE(SAY_MAY_CLAIM, .game = game->id));
    game->turn.stage = TURN_OVERDUE;
    turn_save_deadline(core, game);
}

static void remind(Core *core, Game *game)
{
    Side side = game->record.position.turn;
    int64_t left = turn_time_left(core, game, side);

    if (left > 0)
        announce_reminder(core, game, side,
                          PHRASE(SAY_REMINDER, .game = game->id, .duration = left));
    game->turn.stage = TURN_REMINDED;
    turn_save_deadline(core, game);
}

static void warn(Core *core, Game *game)
{
    Side side = game->record.position.turn;

    announce_low_clock(core, game, turn_time_left(core, game, side));
    game->warned |= 1U << side;
    turn_save_deadline(core, game);
}

/* Acts on a running game that is due. Its deadline may not have come yet, since a move or an outage
 * may have put it off. */
static void time_turn(Core *core, Game *game)
{
    int64_t wait = turn_until_deadline(core, game);
    TurnStage stage = game_turn_is_timed(game) ? game->turn.stage : TURN_UNCALLED;

    if (is_orphaned(core, game)) {
        abandon(core, game);
        return;
    }
    if (wait > 0) {
        turn_save_deadline(core, game);
    } else if (!deadlines_has_surely_passed(core, game, core_now(core) + wait)) {
        return;
    } else if (stage == TURN_UNCALLED || stage == TURN_OVERDUE) {
        abandon(core, game);
    } else if (game_has_live_clock(game)) {
        referee_flag(core, game);
    } else {
        if (stage == TURN_RUNNING)
            remind(core, game);
        if (turn_until_deadline(core, game) <= 0)
            run_out_of_days(core, game);
    }
}

void deadlines_run(Core *core, int64_t time, const Place *current)
{
    g_autoptr(GArray) ids = store_games_due(core->store, time);

    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(Game) game = store_game_get(core->store, g_array_index(ids, int64_t, i));
        if (game == NULL)
            continue;
        if (turn_needs_warning(core, game)) {
            /* The command that is being handled may be the very move. */
            if (current == NULL)
                warn(core, game);
        } else if (game_turn_is_timed(game) ||
                   (game->status == GAME_RUNNING && record_both_moved(&game->record))) {
            time_turn(core, game);
        } else if (!may_yet_be_answered(core, game, current)) {
            expire(core, game);
        }
    }
}
