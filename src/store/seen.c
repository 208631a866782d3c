#include "store/seen.h"

#include "store/sql.h"

gboolean store_seen_has(Store *store, int64_t place, const char *message)
{
    return sql_number(store, "SELECT 1 FROM seen WHERE place = ? AND message = ?", INT(place),
                      TEXT(message)) != 0;
}

void store_seen_add(Store *store, const Seen *seen)
{
    sql_write(store,
              "INSERT INTO seen (place, message, sender, handle, edits, took_effect, time)"
              " VALUES (?, ?, ?, ?, ?, ?, ?)",
              INT(seen->place), TEXT(seen->message), TEXT(seen->sender), TEXT(seen->handle),
              TEXT(seen->edits), INT(seen->took_effect), INT(seen->time));
}

void store_seen_trace_edit(Store *store, Seen *edit)
{
    /* Edits are rare, so this scans the place's rows and spares every command an index. */
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT max(took_effect), min(time) FROM seen"
                                  " WHERE place = ?1 AND (handle = ?2 OR edits = ?2)"
                                  " AND (sender = ?3 OR sender IN (SELECT key FROM identity WHERE"
                                  "  player = (SELECT player FROM identity WHERE key = ?3)))",
                                  INT(edit->place), TEXT(edit->edits), TEXT(edit->sender));

    if (rows_next(&rows) && rows_number(&rows, 1) != 0) {
        edit->took_effect = rows_number(&rows, 0) != 0;
        edit->time = rows_number(&rows, 1);
    }
}

void store_seen_reassign(Store *store, int64_t player, const char *identity)
{
    sql_write(
        store,
        "UPDATE seen SET sender = ? WHERE sender IN (SELECT key FROM identity WHERE player = ?)",
        TEXT(identity), INT(player));
}

void store_seen_prune(Store *store, int64_t before)
{
    sql_write(store, "DELETE FROM seen WHERE time < ?", INT(before));
}
