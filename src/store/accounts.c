#include "store/accounts.h"

#include "store/sql.h"

char *store_account_get(Store *store, const char *account, const char *key)
{
    g_auto(Rows) rows =
        sql_query(store, "SELECT value FROM account_state WHERE account = ? AND key = ?",
                  TEXT(account), TEXT(key));

    return rows_next(&rows) ? rows_text(&rows, 0) : NULL;
}

void store_account_put(Store *store, const char *account, const char *key, const char *value)
{
    if (value == NULL)
        sql_write(store, "DELETE FROM account_state WHERE account = ? AND key = ?", TEXT(account),
                  TEXT(key));
    else
        sql_write(store,
                  "INSERT INTO account_state (account, key, value) VALUES (?1, ?2, ?3)"
                  " ON CONFLICT (account, key) DO UPDATE SET value = ?3",
                  TEXT(account), TEXT(key), TEXT(value));
}

GStrv store_account_list(Store *store, const char *account, const char *prefix)
{
    GPtrArray *keys = g_ptr_array_new();
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT substr(key, length(?2) + 1) FROM account_state"
                                  " WHERE account = ?1 AND key >= ?2 AND key < ?2 || char(1114111)"
                                  " ORDER BY key",
                                  TEXT(account), TEXT(prefix));

    while (rows_next(&rows))
        g_ptr_array_add(keys, rows_text(&rows, 0));
    g_ptr_array_add(keys, NULL);
    return (GStrv)g_ptr_array_free(keys, FALSE);
}

int64_t store_account_uptime(Store *store, const char *account)
{
    return sql_number(store, "SELECT served FROM uptime WHERE account = ?", TEXT(account));
}

void store_account_set_uptime(Store *store, const char *account, int64_t served)
{
    sql_write(store, "REPLACE INTO uptime (account, served) VALUES (?, ?)", TEXT(account),
              INT(served));
}
