#include "store/said.h"

#include "store/sql.h"

void store_said_add(Store *store, int64_t id, const char *token, const char *chat_id, int64_t time)
{
    sql_write(store,
              "INSERT OR IGNORE INTO said (place, message, game, question, signs_up, time)"
              " SELECT place, ?, about, question, signs_up, ? FROM outbox"
              " WHERE id = ? AND token = ? AND game IS NULL",
              TEXT(chat_id), INT(time), INT(id), TEXT(token));
}

gboolean store_said_find(Store *store, int64_t place, const char *chat_id, Said *said)
{
    g_auto(Rows) rows = sql_query(
        store, "SELECT game, question, signs_up FROM said WHERE place = ? AND message = ?",
        INT(place), TEXT(chat_id));

    if (!rows_next(&rows))
        return FALSE;
    *said = (Said){rows_number(&rows, 0), rows_number(&rows, 1), rows_number(&rows, 2)};
    return TRUE;
}

void store_said_prune(Store *store, int64_t before)
{
    sql_write(store, "DELETE FROM said WHERE time < ?", INT(before));
}
