#include "host/core/turn_time.h"

#include "chat/account_state.h"
#include "host/core/accounts.h"
#include "host/core/served_time.h"
#include "store/games.h"
#include "store/places.h"
#include "store/players.h"

static int64_t served_time_at(Core *core, int64_t place_id)
{
    g_autoptr(Place) place = store_place_get(core->store, place_id);

    return place != NULL ? served_time_read(core->served, place->account) : 0;
}

static gboolean is_clock_running(const Game *game)
{
    return game_turn_is_timed(game) && game->turn.stage != TURN_UNCALLED;
}

/* All the time that a side has for its turn. */
static int64_t time_allowed(const Game *game, Side side)
{
    if (game_awaits_first_move(game) && side == game->record.position.turn)
        return game_time_to_show_up(game);
    return game_has_live_clock(game) ? game->seats[side].left : game->clock.per_move;
}

static int64_t time_spent(Core *core, const Game *game)
{
    int64_t spent = served_time_at(core, game->turn.place) - game->turn.began;

    return MAX(spent, 0);
}

void turn_begin(Core *core, Game *game)
{
    int64_t seated = game->seats[game->record.position.turn].place;
    int64_t place = seated != 0 ? seated : game->home;

    game->turn = (Turn){place, served_time_at(core, place), TURN_UNCALLED};
}

void turn_start_clock(Core *core, int64_t id, int step, int64_t place)
{
    g_autoptr(Game) game = store_game_get(core->store, id);

    if (game == NULL || !game_turn_is_timed(game) || game->step != step ||
        game->turn.stage != TURN_UNCALLED)
        return;
    game->turn = (Turn){place, served_time_at(core, place), TURN_RUNNING};
    served_time_save(core->served);
    turn_save_deadline(core, game);
    core->clock_has_started |= game_has_live_clock(game);
}

int64_t turn_time_left(Core *core, const Game *game, Side side)
{
    gboolean running = is_clock_running(game) && side == game->record.position.turn;

    return time_allowed(game, side) - (running ? time_spent(core, game) : 0);
}

gboolean turn_charge(Core *core, Game *game, int64_t lag)
{
    if (!game_has_live_clock(game) || !is_clock_running(game) || game_awaits_first_move(game))
        return TRUE;

    Seat *seat = &game->seats[game->record.position.turn];
    int64_t spent = time_spent(core, game) - lag;
    seat->left -= CLAMP(spent, 0, seat->left);
    return seat->left > 0;
}

/* The time left at which the player on turn is to be warned; 0 if they are not. On a clock of a few
 * seconds a warning would be no use. */
static int64_t warning_time(const Game *game)
{
    int64_t base = game->clock.base;

    if (base < 9 * SECOND || game_awaits_first_move(game) ||
        (game->warned & 1U << game->record.position.turn))
        return 0;
    return MIN(CLAMP(base / 5, 10 * SECOND, MINUTE), base / 3);
}

gboolean turn_needs_warning(Core *core, const Game *game)
{
    if (!is_clock_running(game) || warning_time(game) == 0)
        return FALSE;

    int64_t left = turn_time_left(core, game, game->record.position.turn);
    return left > 0 && left <= warning_time(game);
}

static gboolean has_identity(Core *core, int64_t player, const char *digest)
{
    g_auto(GStrv) identities = store_player_identities(core->store, player);

    for (char **identity = identities; *identity != NULL; identity++) {
        g_autofree char *own = account_state_digest(*identity);
        if (g_str_equal(own, digest))
            return TRUE;
    }
    return FALSE;
}

gboolean turn_player_silenced_bot(Core *core, const Game *game)
{
    g_autoptr(Place) place = store_place_get(core->store, game->turn.place);
    Chat *chat = place != NULL ? accounts_find(core, place->account) : NULL;
    const char *silencer = chat != NULL && chat->ops->silenced_by != NULL
                               ? chat->ops->silenced_by(chat, place->address)
                               : NULL;
    int64_t player = game->seats[game->record.position.turn].player;

    return silencer != NULL && game_awaits(game, player) && has_identity(core, player, silencer);
}

/* On a daily clock the first deadline is the reminder, after three quarters of the time. */
int64_t turn_until_deadline(Core *core, const Game *game)
{
    int64_t limit = ABANDONED_AFTER;

    if (is_clock_running(game) && game_has_live_clock(game))
        limit = time_allowed(game, game->record.position.turn);
    else if (is_clock_running(game) && game->turn.stage == TURN_RUNNING)
        limit = game->clock.per_move / 4 * 3;
    else if (is_clock_running(game) && game->turn.stage == TURN_REMINDED)
        limit = game->clock.per_move;
    return limit - time_spent(core, game);
}

void turn_save_deadline(Core *core, Game *game)
{
    game->due = core_now(core) + turn_until_deadline(core, game);
    if (is_clock_running(game))
        game->due -= warning_time(game);
    store_game_save(core->store, game);
}

/* A turn whose clock never started can be claimed too. Otherwise a player could save a lost game by
 * making their board undeliverable. */
int64_t turn_until_claim(Core *core, const Game *game)
{
    if (is_clock_running(game))
        return turn_time_left(core, game, game->record.position.turn);
    return MAX(CLAIM_AFTER, game->clock.per_move) - time_spent(core, game);
}
