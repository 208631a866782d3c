#include "store/store.h"

#include "base/log.h"
#include "store/connection.h"
#include "store/schema.h"
#include "store/sweeper.h"

#define SETTINGS \
    "PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY; PRAGMA secure_delete = ON;" \
    " PRAGMA cache_size = -6000; PRAGMA wal_autocheckpoint = 4000"

static gboolean migrate(Store *store, const char *path, GError **error)
{
    int format = connection_format(store);

    if (format != 0 && format < schema_version())
        log_info("migrating the database %s from format %d to %d, which an older utttd cannot read",
                 path, format, schema_version());
    if (!connection_migrate(store, path, error))
        return FALSE;
    if (format == 0)
        log_info("created a new database, %s", path);
    else if (format < schema_version())
        log_info("migrated the database to format %d", schema_version());
    return TRUE;
}

static Store *open_file(const char *path, GError **error)
{
    StoreFile *file = file_lock(path, error);
    g_autoptr(Store) store = file != NULL ? connection_open(path, error) : NULL;

    if (store == NULL) {
        g_clear_pointer(&file, file_unlock);
        return NULL;
    }
    store->file = file;
    /* The -wal comes after the tables, so that a new file's header is never without our id. The
     * first read then creates it. */
    if (!connection_execute(store, path, SETTINGS, error) || !migrate(store, path, error) ||
        !connection_execute(store, path, "PRAGMA journal_mode = WAL; PRAGMA user_version", error))
        return NULL;
    file_note_log(file, sqlite3_filename_wal(sqlite3_db_filename(store->db, "main")));
    store->sweeper = sweeper_new(store);
    return g_steal_pointer(&store);
}

Store *store_open(const char *path, GError **error)
{
    if (path != NULL)
        return open_file(path, error);

    g_autoptr(Store) store = connection_open_scratch(FALSE, error);
    if (store == NULL || !connection_execute(store, "in memory", SETTINGS, error) ||
        !connection_migrate(store, "in memory", error))
        return NULL;
    return g_steal_pointer(&store);
}

/* If either file has moved, both are still open here, and what the -wal holds goes into the
 * database now. So a renamed database is whole, a deleted -wal loses nothing, and no -wal is left
 * to spoil a replacement. */
static FileState look_after_file(Store *store)
{
    FileState state = store->file != NULL ? file_state(store->file) : FILE_IN_PLACE;

    if (state == FILE_MOVED || state == FILE_LOG_MOVED)
        sweeper_empty_log(store);
    return state;
}

static void roll_back(Store *store)
{
    if (!sqlite3_get_autocommit(store->db))
        sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    store->in_transaction = FALSE;
    g_clear_pointer(&store->failure, g_free);
}

void store_close(Store *store)
{
    StoreFile *file = store->file;

    roll_back(store);
    if (store->sweeper != NULL) {
        connection_allow_checkpoint(store, look_after_file(store) == FILE_IN_PLACE);
        sweeper_free(store->sweeper);
    }
    connection_close(store);
    g_clear_pointer(&file, file_unlock);
}

gboolean store_commit(Store *store, GError **error)
{
    if (!store_is_dirty(store))
        return TRUE;

    FileState state = store->file != NULL ? file_state(store->file) : FILE_IN_PLACE;
    if (state != FILE_IN_PLACE) {
        g_free(store->failure);
        store->failure = file_describe(store->file, state);
    }
    if (store->in_transaction)
        sql_run(store, "COMMIT");
    store->in_transaction = FALSE;
    if (store->failure == NULL) {
        if (store->sweeper != NULL)
            sweeper_committed(store->sweeper);
        return TRUE;
    }
    g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_IO, store->failure);
    store->has_failed = TRUE;
    roll_back(store);
    look_after_file(store);
    return FALSE;
}

gboolean store_has_failed(const Store *store)
{
    return store->has_failed;
}
