#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "store/schema.h"
#include "store/sql.h"

/* Offsets in the header of an SQLite file. */
enum {
    HEADER_BYTES = 100,
    HEADER_USER_VERSION = 60,
    HEADER_APPLICATION_ID = 68,
};

G_GNUC_PRINTF(3, 4)
static gboolean fail(GError **error, const char *path, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "database %s: %s", path, text);
    return FALSE;
}

static gboolean check_format(const char *path, int64_t application, int64_t version, GError **error)
{
    if (application != SCHEMA_APPLICATION_ID || version < 1)
        return fail(error, path, "not a utttd database; name another file");
    if (version > schema_version())
        return fail(error, path,
                    "written by a newer utttd (format %d; this one reads up to %d); upgrade utttd",
                    (int)version, schema_version());
    return TRUE;
}

static int64_t header_number(const unsigned char *at)
{
    return (int64_t)at[0] << 24 | at[1] << 16 | at[2] << 8 | at[3];
}

/* Merely opening a file with SQLite can write to it, so this looks first. */
static gboolean check_header(int fd, const char *path, GError **error)
{
    unsigned char header[HEADER_BYTES] = {0};
    ssize_t length = pread(fd, header, sizeof header, 0);

    if (length < 0)
        return fail(error, path, "%s", g_strerror(errno));
    if (length == 0)
        return TRUE;
    if (memcmp(header, "SQLite format 3", sizeof "SQLite format 3") != 0)
        return check_format(path, 0, 0, error);
    return check_format(path, header_number(header + HEADER_APPLICATION_ID),
                        header_number(header + HEADER_USER_VERSION), error);
}

static gboolean check_folder(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);

    if (access(folder, W_OK | X_OK) == 0)
        return TRUE;
    return fail(error, path, "cannot write in %s: %s; utttd's user needs that folder", folder,
                g_strerror(errno));
}

gboolean store_check(const char *path, GError **error)
{
    if (!check_folder(path, error))
        return FALSE;

    int fd = open(path, O_RDWR | O_CLOEXEC);
    if (fd < 0)
        return errno == ENOENT || fail(error, path, "%s", g_strerror(errno));

    gboolean fit = check_header(fd, path, error);
    close(fd);
    return fit;
}

static gboolean lock_file(Store *store, const char *path, GError **error)
{
    if (!check_folder(path, error))
        return FALSE;
    store->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (store->lock < 0)
        return fail(error, path, "%s", g_strerror(errno));
    if (flock(store->lock, LOCK_EX | LOCK_NB) != 0)
        return fail(error, path, "%s",
                    errno == EWOULDBLOCK ? "in use by another utttd; stop that one first"
                                         : g_strerror(errno));
    return check_header(store->lock, path, error);
}

static gboolean execute(Store *store, const char *path, const char *sql, GError **error)
{
    return sqlite3_exec(store->db, sql, NULL, NULL, NULL) == SQLITE_OK ||
           fail(error, path, "%s", sqlite3_errmsg(store->db));
}

static gboolean upgrade(Store *store, const char *path, GError **error)
{
    static const SqlArgument none = {SQL_END, 0, NULL};

    /* A newer version's last commit may still be in the log, where the header check is blind. */
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    int64_t version = sql_number_with(store, "PRAGMA user_version", &none);
    if (store->failure != NULL)
        return fail(error, path, "%s", store->failure);
    if (version != 0 && !check_format(path, SCHEMA_APPLICATION_ID, version, error))
        return FALSE;
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);

    /* A move touches a few bytes on each of several pages, so small pages halve what it writes. */
    for (int from = (int)version; from < schema_version(); from++) {
        g_autofree char *sql =
            g_strdup_printf("PRAGMA page_size = 2048; BEGIN; %s PRAGMA application_id = %d; PRAGMA "
                            "user_version = %d; COMMIT",
                            schema_step(from), SCHEMA_APPLICATION_ID, from + 1);
        if (!execute(store, path, sql, error))
            return FALSE;
    }
    return TRUE;
}

static void finalize(gpointer statement)
{
    sqlite3_finalize(statement);
}

Store *store_open(const char *path, GError **error)
{
    g_autoptr(Store) store = g_new0(Store, 1);

    store->lock = -1;
    store->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize);
    if (path == NULL)
        path = ":memory:";
    else if (!lock_file(store, path, error))
        return NULL;

    if (sqlite3_open_v2(path, &store->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL) !=
        SQLITE_OK) {
        fail(error, path, "%s", sqlite3_errmsg(store->db));
        return NULL;
    }
    /* Rides out an operator's brief use of the sqlite3 shell. */
    sqlite3_busy_timeout(store->db, 1000);

    /* The log comes after the first step, so that a new file's header is never without our id. */
    if (!upgrade(store, path, error) ||
        !execute(store, path,
                 "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY;"
                 " PRAGMA secure_delete = ON; PRAGMA cache_size = -6000; PRAGMA wal_autocheckpoint "
                 "= 4000",
                 error))
        return NULL;
    return g_steal_pointer(&store);
}

void store_close(Store *store)
{
    g_hash_table_unref(store->statements);
    sqlite3_close(store->db);
    /* Last: closing any descriptor of the file would drop SQLite's own locks. */
    if (store->lock >= 0)
        close(store->lock);
    g_free(store->failure);
    g_free(store);
}
