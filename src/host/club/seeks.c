#include "host/club/seeks.h"

#include <inttypes.h>

#include "base/text.h"
#include "host/club/new_game.h"
#include "host/core/accounts.h"
#include "host/core/place_settings.h"
#include "host/core/players.h"
#include "host/core/timers.h"
#include "host/voice/names.h"
#include "host/voice/say.h"
#include "store/blocks.h"
#include "store/games.h"
#include "store/places.h"

#define LIVE_SEEK_LIFE (5 * MINUTE)

enum {
    CHALLENGES_SEARCHED = 200,
    /* Only one of them can get the game, and a server limits how fast the bot may send. */
    SUBSCRIBERS_TOLD_AT_ONCE = 10,
};

int64_t seeks_life(Clock clock)
{
    return clock.base != 0 ? LIVE_SEEK_LIFE : DAY;
}

static void waiting_clear(gpointer data)
{
    g_free(((Waiting *)data)->name);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Waiting, waiting_clear)

static Waiting waiting_of_seek(const Seek *seek)
{
    const Seat *seat = &seek->seat;
    g_autofree char *name = text_clean(seat->chosen_name != NULL ? seat->chosen_name : seat->label);

    return (Waiting){.seek = seek->id,
                     .player = seat->player,
                     .name = text_without_address(name),
                     .clock = seek->clock,
                     .casual = seek->casual};
}

static Waiting waiting_of_challenge(Core *core, const Game *game, const Place *home)
{
    g_autofree char *name = names_plain(core, game, game->challenger, home);

    return (Waiting){.game = game->id,
                     .player = game->seats[game->challenger].player,
                     .name = text_without_address(name),
                     .clock = game->clock,
                     .casual = game->casual,
                     .may_be_away = core_now(core) - game->created > seeks_life(game->clock)};
}

static gboolean has_blocked(Core *core, int64_t player, int64_t other)
{
    g_auto(GStrv) rooms = store_block_rooms(core->store, player, other);

    return *rooms != NULL;
}

/* Whether the player may be paired with another, who waits in a place that may be NULL. */
static gboolean may_meet(Core *core, int64_t player, int64_t other, const Place *place)
{
    return place != NULL && player != other && accounts_heard_until(core, place) != 0 &&
           !has_blocked(core, player, other) && !has_blocked(core, other, player) &&
           !players_is_banned(core, player, place) && !players_is_banned(core, other, place);
}

static gboolean is_for_strangers(Core *core, const Game *game, const Place *home)
{
    return game->status == GAME_CHALLENGE && game->code == NULL && game->level == NULL &&
           game->seats[side_other(game->challenger)].player == 0 && home != NULL &&
           place_is_listed(core, home, game->private);
}

gboolean seeks_may_take(Core *core, const Game *game, int64_t player)
{
    g_autoptr(Place) home = store_place_get(core->store, game->home);

    return is_for_strangers(core, game, home) &&
           may_meet(core, player, game->seats[game->challenger].player, home);
}

static void add_seeks(Core *core, int64_t player, GArray *list)
{
    g_autoptr(GArray) ids = store_seek_ids(core->store);

    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(Seek) seek = store_seek_get(core->store, g_array_index(ids, int64_t, i));
        g_autoptr(Place) place =
            seek != NULL ? store_place_get(core->store, seek->seat.place) : NULL;
        if (seek == NULL || store_timer_due(core->store, TIMER_SEEK, seek->id) <= core_now(core) ||
            !may_meet(core, player, seek->seat.player, place))
            continue;

        Waiting waiting = waiting_of_seek(seek);
        g_array_append_val(list, waiting);
    }
}

static void add_challenges(Core *core, int64_t player, GArray *list)
{
    g_autoptr(GPtrArray) games = store_challenges_to_anyone(core->store, CHALLENGES_SEARCHED);

    for (guint i = games->len; i-- > 0;) {
        const Game *game = games->pdata[i];
        if (!seeks_may_take(core, game, player))
            continue;

        g_autoptr(Place) home = store_place_get(core->store, game->home);
        Waiting waiting = waiting_of_challenge(core, game, home);
        g_array_append_val(list, waiting);
    }
}

GArray *seeks_waiting_for(Core *core, int64_t player)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Waiting));

    g_array_set_clear_func(list, waiting_clear);
    add_seeks(core, player, list);
    add_challenges(core, player, list);
    return list;
}

Game *seeks_take(Core *core, const Waiting *waiting)
{
    if (waiting->game != 0)
        return store_game_get(core->store, waiting->game);

    g_autoptr(Seek) seek = store_seek_get(core->store, waiting->seek);
    g_autoptr(Place) home = seek != NULL ? store_place_get(core->store, seek->seat.place) : NULL;
    if (home == NULL)
        return NULL;
    store_seek_remove(core->store, seek->id);
    home->thread = g_strdup(seek->thread);
    return new_game_of_seats(core, home,
                             &(Game){.private = seek->private,
                                     .casual = seek->casual,
                                     .toss = TRUE,
                                     .clock = seek->clock,
                                     .seats = {seek->seat}});
}

char *waiting_command(const Waiting *waiting)
{
    gboolean has_clock = clock_is_set(waiting->clock);

    if (waiting->game != 0)
        return g_strdup_printf("accept #%" PRId64, waiting->game);
    return g_strconcat("seek", has_clock ? " " : "",
                       has_clock ? clock_name(waiting->clock).text : "",
                       waiting->casual ? " casual" : "", NULL);
}

char *waiting_terms(Audience audience, Clock clock, gboolean casual)
{
    Prose terms = prose_new(audience);

    if (clock_is_set(clock))
        prose_add_text(&terms, "", clock_name(clock).text);
    else
        prose_add(&terms, "", SAY_NO_CLOCK);
    if (casual)
        prose_add(&terms, ", ", SAY_CASUAL);
    return prose_take(&terms);
}

static gboolean is_playing_against_the_clock(Core *core, int64_t player)
{
    g_autoptr(GPtrArray) games = store_games_of_player(core->store, player);

    for (guint i = 0; i < games->len; i++) {
        const Game *game = games->pdata[i];
        if (game->status == GAME_RUNNING && game_has_live_clock(game))
            return TRUE;
    }
    return FALSE;
}

/* The subscriber gets to know the sender as a challenger, so that a plain !block finds them. */
static void tell(Core *core, const Place *place, const Waiting *waiting, const char *identity)
{
    Audience audience = place_brief_audience(core, place);
    g_autofree char *name = text_inert(waiting->name);
    g_autofree char *terms = waiting_terms(audience, waiting->clock, waiting->casual);
    g_autofree char *command = waiting_command(waiting);
    g_autofree char *text =
        lang_text(audience, SAY_SOMEONE_WAITS, .name = name, .terms = terms, .command = command);
    g_auto(Acquaintance) sender = {waiting->player, acquaintance_mark(identity),
                                   g_strdup(KNOWN_IN_SECRET), g_strdup(waiting->name)};

    say_text(core, place, place->identity, text);
    store_subscriber_note_told(core->store, place->player, core_now(core));
    store_acquaintance_add(core->store, place->player, &sender, 0, TRUE, core_now(core));
}

static void tell_subscribers(Core *core, const Waiting *waiting, const char *identity,
                             const Place *from)
{
    Store *store = core->store;
    g_autoptr(GArray) players =
        store_subscribers_told_before(store, core_now(core) - SEEK_NOTICE_GAP);

    for (guint i = 0, told = 0; i < players->len && told < SUBSCRIBERS_TOLD_AT_ONCE; i++) {
        int64_t player = g_array_index(players, int64_t, i);
        g_autoptr(Place) place = store_place_get(store, store_subscriber_place(store, player));
        if (place == NULL || place->player != player || accounts_heard_until(core, place) == 0 ||
            !may_meet(core, player, waiting->player, from) ||
            is_playing_against_the_clock(core, player))
            continue;
        tell(core, place, waiting, identity);
        told++;
    }
}

void seeks_add(Core *core, Seek *seek, int64_t life)
{
    store_seek_save(core->store, seek);
    timers_set(core, TIMER_SEEK, seek->id, life);

    g_auto(Waiting) waiting = waiting_of_seek(seek);
    g_autoptr(Place) place = store_place_get(core->store, seek->seat.place);
    tell_subscribers(core, &waiting, seek->seat.identity, place);
}

void seeks_note_challenge(Core *core, const Game *game)
{
    g_autoptr(Place) home = store_place_get(core->store, game->home);

    if (!is_for_strangers(core, game, home))
        return;

    g_auto(Waiting) waiting = waiting_of_challenge(core, game, home);
    tell_subscribers(core, &waiting, game->seats[game->challenger].identity, home);
}

void seeks_expire(Core *core, int64_t id)
{
    g_autoptr(Seek) seek = store_seek_get(core->store, id);
    g_autoptr(Place) place = seek != NULL ? store_place_get(core->store, seek->seat.place) : NULL;

    store_seek_remove(core->store, id);
    if (place == NULL)
        return;

    g_auto(Waiting) waiting = waiting_of_seek(seek);
    g_autofree char *command = waiting_command(&waiting);
    g_autofree char *text =
        lang_text(place_brief_audience(core, place), SAY_SEEK_EXPIRED, .command = command);
    place->thread = g_strdup(seek->thread);
    say_reply_text(core, place, seek->seat.label, text);
}
