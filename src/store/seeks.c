#include "store/seeks.h"

#include "store/sql.h"

void seek_free(Seek *seek)
{
    seat_clear(&seek->seat);
    g_free(seek->thread);
    g_free(seek);
}

void store_seek_save(Store *store, Seek *seek)
{
    const Seat *seat = &seek->seat;

    seek->id =
        sql_write(store,
                  "REPLACE INTO seek (player, identity, label, place, thread, private,"
                  " casual, base, increment, per_move) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                  INT(seat->player), TEXT(seat->identity), TEXT(seat->label), INT(seat->place),
                  TEXT(seek->thread), INT(seek->private), INT(seek->casual), INT(seek->clock.base),
                  INT(seek->clock.increment), INT(seek->clock.per_move));
}

void store_seek_remove(Store *store, int64_t id)
{
    sql_write(store, "DELETE FROM seek WHERE id = ?", INT(id));
}

Seek *store_seek_get(Store *store, int64_t id)
{
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT identity, label, thread, name, player, place, private,"
                                  " casual, base, increment, per_move FROM seek"
                                  " JOIN player ON player.id = player WHERE seek.id = ?",
                                  INT(id));

    if (!rows_next(&rows) || !rows_is_text(&rows, 0) || !rows_is_text(&rows, 1) ||
        !rows_is_text(&rows, 2))
        return NULL;

    g_autoptr(Seek) seek = g_new(Seek, 1);
    *seek = (Seek){.id = id,
                   .seat = {.identity = rows_text(&rows, 0),
                            .label = rows_text(&rows, 1),
                            .chosen_name = rows_text(&rows, 3),
                            .player = rows_number(&rows, 4),
                            .place = rows_number(&rows, 5)},
                   .thread = rows_text(&rows, 2),
                   .private = rows_number(&rows, 6) != 0,
                   .casual = rows_number(&rows, 7) != 0,
                   .clock = {rows_number(&rows, 8), rows_number(&rows, 9), rows_number(&rows, 10)}};
    return clock_is_possible(seek->clock) ? g_steal_pointer(&seek) : NULL;
}

Seek *store_seek_of(Store *store, int64_t player)
{
    return store_seek_get(store,
                          sql_number(store, "SELECT id FROM seek WHERE player = ?", INT(player)));
}

GArray *store_seek_ids(Store *store)
{
    g_auto(Rows) rows = sql_query_with(store, "SELECT id FROM seek ORDER BY id", SQL_NO_ARGUMENTS);

    return rows_ids(&rows);
}

int64_t store_subscriber_place(Store *store, int64_t player)
{
    return sql_number(store, "SELECT place FROM subscriber WHERE player = ?", INT(player));
}

void store_subscriber_set_place(Store *store, int64_t player, int64_t place)
{
    sql_write(store,
              "INSERT INTO subscriber (player, place) VALUES (?1, ?2)"
              " ON CONFLICT (player) DO UPDATE SET place = ?2",
              INT(player), OPTIONAL(place));
}

void store_subscriber_note_told(Store *store, int64_t player, int64_t time)
{
    sql_write(store, "UPDATE subscriber SET told = ? WHERE player = ?", INT(time), INT(player));
}

GArray *store_subscribers_told_before(Store *store, int64_t time)
{
    g_auto(Rows) rows = sql_query(
        store, "SELECT player FROM subscriber WHERE place IS NOT NULL AND told < ? ORDER BY told",
        INT(time));

    return rows_ids(&rows);
}
