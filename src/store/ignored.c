#include "store/ignored.h"

#include "store/sql.h"

void store_ignored_add(Store *store, const char *identity, const char *label)
{
    sql_write(store, "REPLACE INTO ignored (identity, label) VALUES (?, ?)", TEXT(identity),
              TEXT(label));
}

gboolean store_ignored_remove(Store *store, const char *label)
{
    gboolean any = store_ignored_has_label(store, label);

    sql_write(store, "DELETE FROM ignored WHERE label = ?", TEXT(label));
    return any;
}

gboolean store_ignored_has_identity(Store *store, const char *identity)
{
    return sql_number(store,
                      "SELECT 1 FROM ignored WHERE identity = ?1"
                      " OR (SELECT player FROM identity WHERE key = ignored.identity)"
                      " = (SELECT player FROM identity WHERE key = ?1)",
                      TEXT(identity)) != 0;
}

gboolean store_ignored_has_label(Store *store, const char *label)
{
    return sql_number(store, "SELECT 1 FROM ignored WHERE label = ?", TEXT(label)) != 0;
}

GStrv store_ignored_labels(Store *store, int limit)
{
    g_auto(Rows) rows =
        sql_query(store, "SELECT DISTINCT label FROM ignored ORDER BY label LIMIT ?", INT(limit));
    g_autoptr(GStrvBuilder) labels = g_strv_builder_new();

    while (rows_next(&rows)) {
        g_autofree char *label = rows_text(&rows, 0);
        g_strv_builder_add(labels, label);
    }
    return g_strv_builder_end(labels);
}
