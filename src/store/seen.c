#include "store/seen.h"

#include "store/sql.h"

/* In place ?1, by whoever has identity ?2. This scans the place's rows: it is asked seldom, and
 * spares every command an index. */
#define FROM_SENDER \
    " FROM seen WHERE place = ?1 AND (sender = ?2 OR sender IN (SELECT key FROM identity" \
    " WHERE player = (SELECT player FROM identity WHERE key = ?2)))"

/* An id may hold its sender's address, which must not outlast their being forgotten. */
static char *digest(const char *message)
{
    enum {
        DIGITS = 32
    };
    char *text = g_compute_checksum_for_string(G_CHECKSUM_SHA256, message, -1);

    text[DIGITS] = '\0';
    return text;
}

void seen_clear(Seen *seen)
{
    g_free(seen->thread);
    g_free(seen->reply_to);
}

gboolean store_seen_has(Store *store, int64_t place, const char *message)
{
    g_autofree char *key = digest(message);

    return sql_number(store, "SELECT 1 FROM seen WHERE place = ? AND message = ?", INT(place),
                      TEXT(key)) != 0;
}

void store_seen_add(Store *store, const Seen *seen)
{
    g_autofree char *key = digest(seen->message);

    sql_write(store,
              "INSERT INTO seen (place, message, sender, handle, edits, thread, reply_to,"
              " took_effect, time) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
              INT(seen->place), TEXT(key), TEXT(seen->sender), TEXT(seen->handle),
              TEXT(seen->edits), TEXT(seen->thread), TEXT(seen->reply_to), INT(seen->took_effect),
              INT(seen->time));
}

void store_seen_trace_edit(Store *store, Seen *edit)
{
    g_auto(Rows) rows =
        sql_query(store,
                  "SELECT max(took_effect), min(time), max(thread), max(reply_to)" FROM_SENDER
                  " AND (handle = ?3 OR edits = ?3)",
                  INT(edit->place), TEXT(edit->sender), TEXT(edit->edits));

    if (!rows_next(&rows) || rows_number(&rows, 1) == 0)
        return;
    edit->took_effect = rows_number(&rows, 0) != 0;
    edit->time = rows_number(&rows, 1);
    if (edit->thread == NULL)
        edit->thread = rows_text(&rows, 2);
    if (edit->reply_to == NULL)
        edit->reply_to = rows_text(&rows, 3);
}

gboolean store_seen_has_later(Store *store, int64_t place, const char *sender, int64_t time)
{
    return sql_number(store, "SELECT 1" FROM_SENDER " AND took_effect AND time > ?3", INT(place),
                      TEXT(sender), INT(time)) != 0;
}

void store_seen_reassign(Store *store, int64_t player, const char *identity)
{
    sql_write(
        store,
        "UPDATE seen SET sender = ? WHERE sender IN (SELECT key FROM identity WHERE player = ?)",
        TEXT(identity), INT(player));
}

int64_t store_seen_latest(Store *store, int64_t place)
{
    return sql_number(store, "SELECT max(time) FROM seen WHERE place = ?", INT(place));
}

void store_seen_prune(Store *store, int64_t before)
{
    sql_write(store, "DELETE FROM seen WHERE time < ?", INT(before));
}
