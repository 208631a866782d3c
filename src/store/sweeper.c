#include "store/sweeper.h"

#include "base/log.h"
#include "store/connection.h"

enum {
    RETRY_MS = 250,
    /* Nothing else runs during a rebuild, so one is followed by a rest this many times as long. */
    REST_FACTOR = 50,
    REST_AFTER_FAILURE_SECONDS = 60,
};

struct Sweeper {
    Store *store;
    gboolean is_requested; /* Since the last commit. */
    gboolean log_is_stale;
    gboolean file_is_stale;
    int64_t rests_until; /* In microseconds of the monotonic clock. */
    char *fault;         /* Why the last rebuild failed. */
    guint timer;
};

gboolean sweeper_empty_log(Store *store)
{
    connection_allow_waiting(store, FALSE);

    int status =
        sqlite3_wal_checkpoint_v2(store->db, "main", SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    connection_allow_waiting(store, TRUE);
    return status == SQLITE_OK;
}

/* VACUUM makes a copy of the whole database, which may be too large for memory. While a forgotten
 * person's place waits for its last message, there will be more to sweep. */
static void rebuild(Sweeper *sweeper)
{
    sqlite3 *db = sweeper->store->db;
    int64_t start = g_get_monotonic_time();
    gboolean done =
        sqlite3_exec(db,
                     "PRAGMA temp_store = FILE; VACUUM;"
                     " DELETE FROM unswept WHERE NOT EXISTS (SELECT 1 FROM place WHERE erasing)",
                     NULL, NULL, NULL) == SQLITE_OK;

    if (done)
        g_clear_pointer(&sweeper->fault, g_free);
    else if (log_is_news(&sweeper->fault, sqlite3_errmsg(db)))
        log_warning("cannot yet rebuild the database after erasing someone: %s", sweeper->fault);
    sqlite3_exec(db, "PRAGMA temp_store = MEMORY", NULL, NULL, NULL);
    sweeper->file_is_stale = !done;
    sweeper->log_is_stale = !sweeper_empty_log(sweeper->store);

    int64_t end = g_get_monotonic_time();
    sweeper->rests_until =
        end + MAX(REST_FACTOR * (end - start),
                  done ? 0 : (int64_t)REST_AFTER_FAILURE_SECONDS * G_USEC_PER_SEC);
}

static void sweep(Sweeper *sweeper, gboolean may_rebuild)
{
    Store *store = sweeper->store;

    if (store_is_dirty(store) || file_state(store->file) != FILE_IN_PLACE)
        return;
    if (sweeper->log_is_stale)
        sweeper->log_is_stale = !sweeper_empty_log(store);
    /* Under a reader, a rebuild would only make the -wal as large as the database. */
    if (may_rebuild && sweeper->file_is_stale && !sweeper->log_is_stale)
        rebuild(sweeper);
}

static gboolean on_timer(gpointer data)
{
    Sweeper *sweeper = data;

    sweep(sweeper, g_get_monotonic_time() >= sweeper->rests_until);
    if (sweeper->log_is_stale || sweeper->file_is_stale)
        return G_SOURCE_CONTINUE;
    sweeper->timer = 0;
    return G_SOURCE_REMOVE;
}

/* The rebuild is left to the timer, so that it holds up no reply. */
static void start(Sweeper *sweeper, gboolean file_is_stale)
{
    sweeper->log_is_stale = TRUE;
    sweeper->file_is_stale = file_is_stale;
    sweep(sweeper, FALSE);
    if (sweeper->timer == 0 && (sweeper->log_is_stale || sweeper->file_is_stale))
        sweeper->timer = g_timeout_add(RETRY_MS, on_timer, sweeper);
}

static gboolean is_unswept(Store *store)
{
    return sql_number_with(store, "SELECT 1 FROM unswept", SQL_NO_ARGUMENTS) != 0;
}

Sweeper *sweeper_new(Store *store)
{
    Sweeper *sweeper = g_new0(Sweeper, 1);

    sweeper->store = store;
    start(sweeper, is_unswept(store));
    return sweeper;
}

void sweeper_free(Sweeper *sweeper)
{
    sweep(sweeper, TRUE);
    g_clear_handle_id(&sweeper->timer, g_source_remove);
    g_free(sweeper->fault);
    g_free(sweeper);
}

void sweeper_request(Store *store)
{
    sql_write(store, "INSERT OR IGNORE INTO unswept VALUES (?)", INT(1));
    if (store->sweeper != NULL)
        store->sweeper->is_requested = TRUE;
}

void sweeper_request_again(Store *store)
{
    if (is_unswept(store))
        sweeper_request(store);
}

void sweeper_committed(Sweeper *sweeper)
{
    if (sweeper->is_requested)
        start(sweeper, TRUE);
    sweeper->is_requested = FALSE;
}
