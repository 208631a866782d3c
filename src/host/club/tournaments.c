#include "host/club/tournaments.h"

#include <string.h>

#include "host/club/pairings.h"
#include "host/core/accounts.h"
#include "host/core/place_settings.h"
#include "host/core/timers.h"
#include "host/voice/bulletin.h"
#include "host/voice/links.h"
#include "host/voice/standings.h"
#include "store/tournaments.h"

/* For how long people can sign up. */
#define OPEN_WHEN_LIVE DAY
#define OPEN_WHEN_DAILY (7 * DAY)
/* How often a running tournament is looked at while none of its games ends. */
#define LOOK_WHEN_LIVE (30 * SECOND)
#define LOOK_WHEN_DAILY HOUR
#define LOOK_WHEN_OFFLINE (5 * SECOND)

static void enter(Tournament *tournament, int at, const Seat *seat, gboolean unrated)
{
    entrant_clear(&tournament->entrants[at]);
    tournament->entrants[at] = (Entrant){.player = seat->player,
                                         .identity = g_strdup(seat->identity),
                                         .label = g_strdup(seat->label),
                                         .chosen_name = g_strdup(seat->chosen_name),
                                         .unrated = unrated};
    tournament->event.has_left[at] = FALSE;
}

void tournaments_open(Core *core, Tournament *tournament, const Seat *opener, gboolean unrated)
{
    g_auto(Bulletin) bulletin = bulletin_new(core, tournament);

    tournament->opener = opener->player;
    tournament->key = links_new_key(core);
    tournament->listed = place_publishes(core, bulletin.room, tournament->private);
    enter(tournament, tournament->event.size++, opener, unrated);
    store_tournament_save(core->store, tournament);
    timers_set(core, TIMER_TOURNAMENT, tournament->id,
               tournament_is_live(tournament) ? OPEN_WHEN_LIVE : OPEN_WHEN_DAILY);

    g_autofree char *name = standings_name(bulletin.prose.audience, tournament, 0);
    bulletin_add_opening(&bulletin, name);
    bulletin_send(&bulletin);
}

void tournaments_join(Core *core, Tournament *tournament, const Seat *seat, gboolean unrated)
{
    g_auto(Bulletin) bulletin = bulletin_new(core, tournament);
    gboolean is_open = tournament->status == TOURNAMENT_OPEN;
    int at = is_open ? tournament->event.size++ : tournament_entrant_of(tournament, seat->player);

    enter(tournament, at, seat, unrated);
    store_tournament_save(core->store, tournament);
    bulletin_add_person(&bulletin, is_open ? SAY_JOINED : SAY_JOINED_AGAIN, at);
    bulletin_send(&bulletin);
}

static void take_out(Core *core, Tournament *tournament, int entrant)
{
    RoundRobin *event = &tournament->event;

    if (tournament->status == TOURNAMENT_RUNNING) {
        event->has_left[entrant] = TRUE;
        timers_set(core, TIMER_TOURNAMENT, tournament->id, 0);
    } else {
        entrant_clear(&tournament->entrants[entrant]);
        event->size--;
        memmove(&tournament->entrants[entrant], &tournament->entrants[entrant + 1],
                (gsize)(event->size - entrant) * sizeof(Entrant));
    }
    store_tournament_save(core->store, tournament);
}

void tournaments_leave(Core *core, Tournament *tournament, int64_t player)
{
    g_auto(Bulletin) bulletin = bulletin_new(core, tournament);
    int entrant = tournament_entrant_of(tournament, player);

    bulletin_add_person(&bulletin, SAY_LEFT_TOURNAMENT, entrant);
    bulletin_send(&bulletin);
    take_out(core, tournament, entrant);
}

void tournaments_leave_all(Core *core, int64_t player)
{
    g_autoptr(GArray) ids = store_tournaments_of_player(core->store, player);

    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(Tournament) tournament =
            store_tournament_get(core->store, g_array_index(ids, int64_t, i));
        if (tournament != NULL && tournament_has_player(tournament, player))
            take_out(core, tournament, tournament_entrant_of(tournament, player));
    }
}

void tournaments_start(Core *core, Tournament *tournament)
{
    tournament->status = TOURNAMENT_RUNNING;
    store_tournament_save(core->store, tournament);
    timers_set(core, TIMER_TOURNAMENT, tournament->id, 0);
}

void tournaments_cancel(Core *core, Tournament *tournament, gboolean has_expired)
{
    g_auto(Bulletin) bulletin = bulletin_new(core, tournament);
    gboolean games_go_on = pairings_release(core, tournament);

    tournament->status = TOURNAMENT_CANCELLED;
    store_tournament_save(core->store, tournament);
    store_timer_remove(core->store, TIMER_TOURNAMENT, tournament->id);
    prose_add(&bulletin.prose, "", has_expired ? SAY_TOURNAMENT_EXPIRED : SAY_TOURNAMENT_CANCELLED);
    if (games_go_on)
        prose_add(&bulletin.prose, " ", SAY_ITS_GAMES_GO_ON);
    if (tournament_count(tournament, PAIRING_PLAYED) > 0)
        bulletin_add_table(&bulletin);
    else
        bulletin.standings = standings_json(tournament);
    bulletin_send(&bulletin);
}

static void finish(Tournament *tournament, Bulletin *bulletin)
{
    Score scores[ENTRANTS_MAX];
    int count = round_robin_scores(&tournament->event, scores);

    tournament->status = TOURNAMENT_OVER;
    for (int i = 0; i < count && scores[i].rank == 1; i++)
        tournament->entrants[scores[i].entrant].has_won = scores[i].half_points > 0;
    bulletin_add_table(bulletin);
    bulletin_add_winners(bulletin);
}

/* A round in which nobody can play is passed over. */
static void go_on(Core *core, Tournament *tournament, Bulletin *bulletin)
{
    gboolean is_first = tournament_round(tournament) == 0;

    while (tournament_count(tournament, PAIRING_WAITS) > 0 &&
           !pairings_any_playable(core, tournament, bulletin->room)) {
        pairings_begin(core, tournament, bulletin->room, NULL);
        bulletin_add_empty_round(bulletin);
    }
    if (tournament_count(tournament, PAIRING_WAITS) == 0) {
        finish(tournament, bulletin);
        return;
    }

    g_autoptr(GArray) ways = g_array_new(FALSE, FALSE, sizeof(Sentence));
    if (!is_first)
        bulletin_add_table(bulletin);
    pairings_begin(core, tournament, bulletin->room, ways);
    bulletin_add_round(bulletin);
    if (is_first)
        bulletin_add_directions(bulletin, ways);
}

static void run(Core *core, Tournament *tournament)
{
    g_auto(Bulletin) bulletin = bulletin_new(core, tournament);
    Chat *chat = accounts_find(core, bulletin.room->account);

    /* An account that is offline cannot tell how to reach the players. */
    if (chat == NULL || !accounts_is_online(core, chat)) {
        timers_set(core, TIMER_TOURNAMENT, tournament->id,
                   chat != NULL ? LOOK_WHEN_OFFLINE : LOOK_WHEN_LIVE);
        return;
    }
    pairings_collect(core, tournament, &bulletin);
    if (tournament_count(tournament, PAIRING_RUNS) == 0)
        go_on(core, tournament, &bulletin);
    if (bulletin.prose.text->len > 0)
        store_tournament_save(core->store, tournament);
    bulletin_send(&bulletin);
    if (tournament->status == TOURNAMENT_RUNNING)
        timers_set(core, TIMER_TOURNAMENT, tournament->id,
                   tournament_is_live(tournament) ? LOOK_WHEN_LIVE : LOOK_WHEN_DAILY);
}

void tournaments_advance(Core *core, int64_t id)
{
    g_autoptr(Tournament) tournament = store_tournament_get(core->store, id);

    if (tournament != NULL && tournament->status == TOURNAMENT_OPEN)
        tournaments_cancel(core, tournament, TRUE);
    else if (tournament != NULL && tournament->status == TOURNAMENT_RUNNING)
        run(core, tournament);
}
