#include "store/timers.h"

#include "store/sql.h"

void store_timer_set(Store *store, Timer timer)
{
    sql_write(store, "REPLACE INTO timer (kind, subject, due) VALUES (?, ?, ?)", INT(timer.kind),
              INT(timer.subject), INT(timer.due));
}

void store_timer_remove(Store *store, TimerKind kind, int64_t subject)
{
    sql_write(store, "DELETE FROM timer WHERE kind = ? AND subject = ?", INT(kind), INT(subject));
}

int64_t store_timer_due(Store *store, TimerKind kind, int64_t subject)
{
    return sql_number(store, "SELECT due FROM timer WHERE kind = ? AND subject = ?", INT(kind),
                      INT(subject));
}

GArray *store_timers_due_by(Store *store, int64_t time)
{
    GArray *timers = g_array_new(FALSE, FALSE, sizeof(Timer));
    g_auto(Rows) rows = sql_query(
        store, "SELECT kind, subject, due FROM timer WHERE due <= ? ORDER BY due", INT(time));

    while (rows_next(&rows)) {
        Timer timer = {(TimerKind)rows_number(&rows, 0), rows_number(&rows, 1),
                       rows_number(&rows, 2)};
        g_array_append_val(timers, timer);
    }
    return timers;
}

int64_t store_timers_next(Store *store)
{
    return sql_number_with(store, "SELECT min(due) FROM timer", SQL_NO_ARGUMENTS);
}
