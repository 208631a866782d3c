#include "store/told.h"

#include "store/sql.h"

int64_t store_told_time(Store *store, int64_t place, const char *sender)
{
    return sql_number(store, "SELECT time FROM told WHERE place = ? AND sender = ?", INT(place),
                      TEXT(sender));
}

void store_told_add(Store *store, int64_t place, const char *sender, int64_t time)
{
    sql_write(store, "REPLACE INTO told (place, sender, time) VALUES (?, ?, ?)", INT(place),
              TEXT(sender), INT(time));
}

void store_told_remove(Store *store, int64_t place, const char *sender)
{
    sql_write(store, "DELETE FROM told WHERE place = ? AND sender = ?", INT(place), TEXT(sender));
}

void store_told_prune(Store *store, int64_t before)
{
    sql_write(store, "DELETE FROM told WHERE time < ?", INT(before));
}
