#include "store/census.h"

#include "store/sql.h"

Census store_census(Store *store)
{
    g_auto(Rows) rows =
        sql_query(store,
                  "SELECT (SELECT max(id) FROM game),"
                  " (SELECT count(*) FROM game WHERE due > ?),"
                  " (SELECT count(DISTINCT player) FROM identity),"
                  " page_count * page_size FROM pragma_page_count, pragma_page_size",
                  INT(0));

    if (!rows_next(&rows))
        return (Census){0};
    return (Census){rows_number(&rows, 0), rows_number(&rows, 1), rows_number(&rows, 2),
                    rows_number(&rows, 3)};
}

int64_t store_census_messages(Store *store, const char *account)
{
    return sql_number(
        store, "SELECT count(*) FROM outbox CROSS JOIN place ON place.id = place WHERE account = ?",
        TEXT(account));
}

int64_t store_census_oldest_message(Store *store, const char *account)
{
    return sql_number(
        store,
        "SELECT min(created) FROM outbox CROSS JOIN place ON place.id = place WHERE account = ?",
        TEXT(account));
}
