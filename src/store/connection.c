#include "store/connection.h"

#include <inttypes.h>

#include "store/schema.h"

enum {
    /* Rides out an operator's brief use of the sqlite3 shell. */
    BUSY_MS = 1000
};

static void finalize(gpointer statement)
{
    sqlite3_finalize(statement);
}

/* is_set_aside(ID) in SQL. */
static void is_set_aside(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    int64_t id = sqlite3_value_int64(arguments[0]);

    (void)count;
    sqlite3_result_int(context, g_hash_table_contains(sqlite3_user_data(context), &id));
}

static Store *connect_to(const char *path, GError **error)
{
    Store *store = g_new0(Store, 1);

    /* To count its allocations, SQLite would take a lock for each. This fails harmlessly if it is
     * late. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    store->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize);
    store->damaged_games = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    store->damaged_messages = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    if (sqlite3_open_v2(path, &store->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL) !=
            SQLITE_OK ||
        sqlite3_create_function(store->db, "is_set_aside", 1, SQLITE_UTF8, store->damaged_games,
                                is_set_aside, NULL, NULL) != SQLITE_OK) {
        file_fail(error, path, "%s", sqlite3_errmsg(store->db));
        connection_close(store);
        return NULL;
    }
    connection_allow_waiting(store, TRUE);
    return store;
}

void connection_close(Store *store)
{
    g_hash_table_unref(store->statements);
    sqlite3_close(store->db);
    g_hash_table_unref(store->damaged_games);
    g_hash_table_unref(store->damaged_messages);
    g_free(store->failure);
    g_free(store);
}

Store *connection_open_scratch(gboolean may_spill, GError **error)
{
    return connect_to(may_spill ? "" : ":memory:", error);
}

void connection_allow_waiting(Store *store, gboolean allow)
{
    sqlite3_busy_timeout(store->db, allow ? BUSY_MS : 0);
}

void connection_allow_checkpoint(Store *store, gboolean allow)
{
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !allow, NULL);
}

int connection_format(Store *store)
{
    return (int)sql_number_with(store, "PRAGMA user_version", SQL_NO_ARGUMENTS);
}

gboolean connection_execute(Store *store, const char *path, const char *sql, GError **error)
{
    return sqlite3_exec(store->db, sql, NULL, NULL, NULL) == SQLITE_OK ||
           file_fail(error, path, "%s", sqlite3_errmsg(store->db));
}

gboolean connection_check_pages(Store *store, const char *path, GError **error)
{
    g_auto(Rows) rows = sql_query_with(store, "PRAGMA integrity_check(1)", SQL_NO_ARGUMENTS);
    g_autofree char *verdict = rows_next(&rows) ? rows_text(&rows, 0) : g_strdup(store->failure);

    return g_strcmp0(verdict, "ok") == 0 ||
           file_fail(error, path, "damaged (%s); restore a backup", verdict);
}

/* A newer version's last commit may still be in the -wal, where a look at the header is blind. */
static gboolean check_format(Store *store, const char *path, GError **error)
{
    int format = connection_format(store);

    if (store->failure != NULL)
        return file_fail(error, path, "%s", store->failure);
    if (format != 0 && !file_check_format(path, SCHEMA_APPLICATION_ID, format, error))
        return FALSE;
    return connection_execute(store, path, "SELECT 1 FROM sqlite_master LIMIT 1", error);
}

static gboolean refuse_cut(const char *path, int64_t missing, GError **error)
{
    return file_fail(error, path,
                     "cut short: its last %" PRId64 " bytes are missing; restore a backup",
                     missing);
}

Store *connection_open(const char *path, GError **error)
{
    int64_t missing = file_missing_bytes(path);
    gboolean has_log = file_has_log(path);

    if (missing > 0 && !has_log) {
        refuse_cut(path, missing, error);
        return NULL;
    }

    /* Even to read: a read-only connection leaves an empty -wal behind, perhaps under the wrong
     * owner, and cannot undo a commit that a kill has left half done. */
    Store *store = connect_to(path, error);
    if (store == NULL)
        return NULL;
    connection_allow_checkpoint(store, !has_log);

    /* A checkpoint that was interrupted leaves a short file too, but then the log has the rest. */
    gboolean is_whole = missing == 0 || connection_check_pages(store, path, NULL) ||
                        refuse_cut(path, missing, error);
    if (is_whole && check_format(store, path, error))
        return store;
    connection_close(store);
    return NULL;
}

gboolean connection_migrate(Store *store, const char *path, GError **error)
{
    int format = connection_format(store);

    if (format == schema_version())
        return TRUE;

    /* A move touches a few bytes on each of several pages, so small pages halve what it writes. */
    g_autoptr(GString) sql = g_string_new(format == 0 ? "PRAGMA page_size = 2048;" : "");
    g_string_append(sql, "BEGIN IMMEDIATE;");
    for (int from = format; from < schema_version(); from++)
        g_string_append(sql, schema_step(from));
    g_string_append_printf(sql, "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
                           SCHEMA_APPLICATION_ID, schema_version());
    return connection_execute(store, path, sql->str, error);
}
