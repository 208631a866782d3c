#include "store/upkeep.h"

#include "store/sql.h"

void store_times_shift(Store *store, int64_t step, int64_t now, int64_t longest_wait)
{
    static const char *const past_times[] = {
        "UPDATE outbox SET created = min(created + ?1, ?2)",
        "UPDATE said SET time = min(time + ?1, ?2)",
        "UPDATE seen SET time = min(time + ?1, ?2)",
        "UPDATE session SET used = min(used + ?1, ?2)",
        "UPDATE talk SET time = min(time + ?1, ?2)",
        "UPDATE shown SET time = min(time + ?1, ?2)",
        "UPDATE told SET time = min(time + ?1, ?2)",
        "UPDATE vote SET time = min(time + ?1, ?2)",
        "UPDATE subscriber SET told = min(told + ?1, ?2) WHERE told > 0",
        "UPDATE game SET updated = min(updated + ?1, ?2) WHERE due > 0",
        "UPDATE game SET offered = min(offered + ?1, ?2) WHERE due > 0",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(past_times); i++)
        sql_write(store, past_times[i], INT(step), INT(now));
    /* A game on a clock is looked at again at once, and gets its deadline anew from served time. */
    sql_write(
        store,
        "UPDATE game SET due = iif(turn_stage, ?2, max(min(due + ?1, ?2 + ?3), 1)) WHERE due > 0",
        INT(step), INT(now), INT(longest_wait));
    sql_write(store, "UPDATE timer SET due = max(due + ?, 1)", INT(step));
    /* A code or a confirmation must not gain time from a step back. */
    if (step < 0)
        sql_write(store,
                  "UPDATE player SET link_due = link_due + ?1, forget_due = forget_due + ?1"
                  " WHERE coalesce(link_due, forget_due) IS NOT NULL",
                  INT(step));
}

void store_try_writing(Store *store)
{
    enum {
        TRIAL_BYTES = 32768
    };

    sql_write(store, "REPLACE INTO account_state VALUES ('', 'trial', zeroblob(?))",
              INT(TRIAL_BYTES));
    sql_write(store, "DELETE FROM account_state WHERE account = ?", TEXT(""));
}
