#include "store/tournaments.h"

#include "store/sql.h"

#define UNFINISHED "(SELECT id FROM tournament WHERE status < 2)"
G_STATIC_ASSERT(TOURNAMENT_OVER == 2);

static char *valid_text(const Rows *rows, int column)
{
    return rows_is_text(rows, column) ? rows_text(rows, column) : NULL;
}

/* Numbers may have gaps until the start. */
static void read_entrants(Store *store, Tournament *tournament)
{
    RoundRobin *event = &tournament->event;
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT id, identity, label, name, unrated, has_won, has_left"
                                  " FROM entrant LEFT JOIN player ON id = player"
                                  " WHERE tournament = ? ORDER BY number",
                                  INT(tournament->id));

    for (; event->size < ENTRANTS_MAX && rows_next(&rows); event->size++) {
        Entrant *entrant = &tournament->entrants[event->size];
        *entrant = (Entrant){.player = rows_number(&rows, 0),
                             .identity = valid_text(&rows, 1),
                             .label = valid_text(&rows, 2),
                             .chosen_name = valid_text(&rows, 3),
                             .unrated = rows_number(&rows, 4) != 0,
                             .has_won = rows_number(&rows, 5) != 0};
        event->has_left[event->size] = rows_number(&rows, 6) != 0 || entrant->player == 0 ||
                                       entrant->identity == NULL || entrant->label == NULL;
    }
}

/* An impossible pairing is void. */
static void read_pairings(Store *store, Tournament *tournament)
{
    RoundRobin *event = &tournament->event;
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT number, iif(state BETWEEN ?3 AND ?4, state, ?4),"
                                  " iif(result BETWEEN 0 AND ?5, result, 0), game FROM pairing"
                                  " WHERE tournament = ?1 AND number BETWEEN 0 AND ?2",
                                  INT(tournament->id), INT(event->count - 1), INT(PAIRING_RUNS),
                                  INT(PAIRING_VOID), INT(OUTCOME_DRAW));

    while (rows_next(&rows)) {
        Pairing *pairing = &event->pairings[rows_number(&rows, 0)];
        pairing->state = (PairingState)rows_number(&rows, 1);
        pairing->result = (Outcome)rows_number(&rows, 2);
        pairing->game = rows_number(&rows, 3);
    }
}

Tournament *store_tournament_get(Store *store, int64_t id)
{
    g_auto(Rows) rows = sql_query(
        store,
        "SELECT status, room, thread, opener, base, increment, per_move, twice, casual, private,"
        " anonymous, listed, page_key, EXISTS (SELECT 1 FROM pairing WHERE tournament = ?1)"
        " FROM tournament WHERE id = ?1 AND status BETWEEN 0 AND ?2"
        " AND room IN (SELECT id FROM place)",
        INT(id), INT(TOURNAMENT_CANCELLED));

    if (!rows_next(&rows))
        return NULL;

    g_autoptr(Tournament) tournament = g_new(Tournament, 1);
    *tournament = (Tournament){
        .id = id,
        .status = (TournamentStatus)rows_number(&rows, 0),
        .room = rows_number(&rows, 1),
        .thread = valid_text(&rows, 2),
        .opener = rows_number(&rows, 3),
        .clock = {rows_number(&rows, 4), rows_number(&rows, 5), rows_number(&rows, 6)},
        .twice = rows_number(&rows, 7) != 0,
        .casual = rows_number(&rows, 8) != 0,
        .private = rows_number(&rows, 9) != 0,
        .anonymous = rows_number(&rows, 10) != 0,
        .listed = rows_number(&rows, 11) != 0,
        .key = valid_text(&rows, 12),
    };
    gboolean has_started = tournament->status == TOURNAMENT_RUNNING || rows_number(&rows, 13) != 0;
    read_entrants(store, tournament);
    if (tournament->key == NULL || !clock_is_set(tournament->clock) ||
        !clock_is_possible(tournament->clock) ||
        (has_started && tournament->event.size < ENTRANTS_MIN))
        return NULL;
    if (has_started) {
        round_robin_draw(&tournament->event, tournament->twice);
        read_pairings(store, tournament);
    }
    return g_steal_pointer(&tournament);
}

Tournament *store_tournament_latest_in(Store *store, int64_t room)
{
    return store_tournament_get(
        store, sql_number(store, "SELECT max(id) FROM tournament WHERE room = ?", INT(room)));
}

Tournament *store_tournament_latest_of(Store *store, int64_t player)
{
    return store_tournament_get(
        store,
        sql_number(store, "SELECT max(tournament) FROM entrant WHERE player = ?", INT(player)));
}

void store_tournament_save(Store *store, Tournament *tournament)
{
    const RoundRobin *event = &tournament->event;
    Clock clock = tournament->clock;

    tournament->id = sql_write(
        store,
        "REPLACE INTO tournament (id, status, room, thread, opener, base, increment, per_move,"
        " twice, casual, private, anonymous, listed, page_key)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        OPTIONAL(tournament->id), INT(tournament->status), INT(tournament->room),
        TEXT(tournament->thread), OPTIONAL(tournament->opener), INT(clock.base),
        INT(clock.increment), INT(clock.per_move), INT(tournament->twice), INT(tournament->casual),
        INT(tournament->private), INT(tournament->anonymous), INT(tournament->listed),
        TEXT(tournament->key));
    sql_write(store, "DELETE FROM entrant WHERE tournament = ?", INT(tournament->id));
    for (int i = 0; i < event->size; i++) {
        const Entrant *entrant = &tournament->entrants[i];
        sql_write(store,
                  "INSERT INTO entrant (tournament, number, player, identity, label, unrated,"
                  " has_left, has_won) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                  INT(tournament->id), INT(i), OPTIONAL(entrant->player), TEXT(entrant->identity),
                  TEXT(entrant->label), INT(entrant->unrated), INT(event->has_left[i]),
                  INT(entrant->has_won));
    }
    for (int i = 0; i < event->count; i++) {
        const Pairing *pairing = &event->pairings[i];
        if (pairing->state != PAIRING_WAITS)
            sql_write(store,
                      "REPLACE INTO pairing (tournament, number, state, result, game)"
                      " VALUES (?, ?, ?, ?, ?)",
                      INT(tournament->id), INT(i), INT(pairing->state), INT(pairing->result),
                      OPTIONAL(pairing->game));
    }
}

GArray *store_tournaments_unfinished(Store *store)
{
    g_auto(Rows) rows =
        sql_query_with(store, "SELECT id FROM " UNFINISHED " ORDER BY id DESC", SQL_NO_ARGUMENTS);

    return rows_ids(&rows);
}

GArray *store_tournaments_of_player(Store *store, int64_t player)
{
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT tournament FROM entrant WHERE player = ? AND NOT has_left"
                                  " AND tournament IN " UNFINISHED " ORDER BY tournament DESC",
                                  INT(player));

    return rows_ids(&rows);
}

int64_t store_tournaments_won(Store *store, int64_t player)
{
    return sql_number(store,
                      "SELECT count(DISTINCT tournament) FROM entrant WHERE player = ? AND has_won",
                      INT(player));
}

void store_entrants_reseat(Store *store, int64_t player, const char *identity)
{
    sql_write(store,
              "UPDATE entrant SET identity = ? WHERE player = ? AND tournament IN " UNFINISHED,
              TEXT(identity), INT(player));
}

void store_entrants_merge(Store *store, int64_t into, int64_t from)
{
    static const char *const steps[] = {
        "UPDATE entrant SET has_left = 1 WHERE player = ?2 AND tournament IN " UNFINISHED
        " AND tournament IN (SELECT tournament FROM entrant WHERE player = ?1 AND NOT has_left)",
        "UPDATE entrant SET player = ?1 WHERE player = ?2",
        ("DELETE FROM entrant WHERE player IN (?1, ?2) AND has_left"
         " AND tournament IN (SELECT id FROM tournament WHERE status = 0)"),
        "UPDATE tournament SET opener = ?1 WHERE opener = ?2",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++)
        sql_write(store, steps[i], INT(into), INT(from));
}
