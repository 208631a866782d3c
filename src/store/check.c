#include "store/check.h"

#include "base/log.h"
#include "store/connection.h"
#include "store/games.h"
#include "store/outbox.h"
#include "store/schema.h"

static gboolean check_rows(Store *store, const char *path, GError **error)
{
    store_games_read_open(store);
    store_outbox_read_all(store);
    return store->failure == NULL || file_fail(error, path, "%s", store->failure);
}

static gboolean check_migrated_copy(Store *store, const char *path, GError **error)
{
    g_autoptr(Store) copy = connection_open_scratch(TRUE, error);

    if (copy == NULL)
        return FALSE;

    sqlite3_backup *copying = sqlite3_backup_init(copy->db, "main", store->db, "main");
    int status = copying != NULL ? sqlite3_backup_step(copying, -1) : sqlite3_errcode(copy->db);
    sqlite3_backup_finish(copying);
    if (status != SQLITE_DONE)
        return file_fail(error, path, "cannot make a temporary copy: %s", sqlite3_errstr(status));
    log_info("the database %s has format %d, and the next start will migrate it to %d", path,
             connection_format(store), schema_version());
    return connection_migrate(copy, path, error) && check_rows(copy, path, error);
}

gboolean store_check(const char *path, GError **error)
{
    if (!file_check_header(path, error))
        return FALSE;
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;

    g_autoptr(Store) store = connection_open(path, error);
    /* One transaction shows one moment, whatever a daemon writes meanwhile. */
    if (store == NULL || !connection_execute(store, path, "PRAGMA query_only = ON; BEGIN", error) ||
        !connection_check_pages(store, path, error))
        return FALSE;

    int format = connection_format(store);
    if (format == schema_version())
        return check_rows(store, path, error);
    return format == 0 || check_migrated_copy(store, path, error);
}
