#include "store/backup.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sqlite3.h>
#include <unistd.h>

#include "store/connection.h"

enum {
    BUSY_MS = 10000
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close)

static gboolean fail(GError **error, const char *path, const char *cause)
{
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "no backup was made: %s: %s", path,
                cause);
    return FALSE;
}

static gboolean is_same_file(const char *one, const char *other)
{
    GStatBuf a, b;

    return g_stat(one, &a) == 0 && g_stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

/* SQLite would remove such a file, or take it for its own. */
static gboolean is_companion(const char *copy)
{
    return g_str_has_suffix(copy, "-wal") || g_str_has_suffix(copy, "-shm") ||
           g_str_has_suffix(copy, "-journal");
}

/* A log that lay beside the copy would be taken for its own, and spoil it. */
static gboolean may_replace(const char *path, const char *copy, GError **error)
{
    g_autofree char *log = g_strconcat(copy, "-wal", NULL);

    if (is_same_file(path, copy))
        return fail(error, copy, "that is the database itself; name another file");
    if (is_companion(copy))
        return fail(error, copy, "SQLite keeps such names for itself; name another file");
    if (g_file_test(log, G_FILE_TEST_EXISTS))
        return fail(error, copy, "it has a -wal file, so it may be in use; name another file");
    return !g_file_test(copy, G_FILE_TEST_EXISTS) ||
           (g_file_test(copy, G_FILE_TEST_IS_REGULAR) && file_check_header(copy, NULL)) ||
           fail(error, copy, "it exists and is no earlier backup; name another file");
}

static gboolean write_copy(const char *path, const char *draft, const char *copy, GError **error)
{
    g_autoptr(Store) store = connection_open(path, error);

    if (store == NULL)
        return FALSE;

    sqlite3 *db = store->db;
    sqlite3_busy_timeout(db, BUSY_MS);

    char *sql = sqlite3_mprintf("VACUUM INTO %Q", draft);
    int status = sqlite3_exec(db, sql, NULL, NULL, NULL);
    sqlite3_free(sql);
    return status == SQLITE_OK ||
           fail(error, status == SQLITE_FULL || status == SQLITE_IOERR ? copy : path,
                sqlite3_errmsg(db));
}

static gboolean leave_out(const char *draft, const char *copy, const char *const *prefixes,
                          GError **error)
{
    g_autoptr(sqlite3) db = NULL;
    int status = sqlite3_open_v2(draft, &db, SQLITE_OPEN_READWRITE, NULL);

    for (; *prefixes != NULL && status == SQLITE_OK; prefixes++) {
        char *sql = sqlite3_mprintf(
            "PRAGMA secure_delete = ON; DELETE FROM account_state WHERE instr(key, %Q) = 1",
            *prefixes);
        status = sqlite3_exec(db, sql, NULL, NULL, NULL);
        sqlite3_free(sql);
    }
    return status == SQLITE_OK || fail(error, copy, sqlite3_errmsg(db));
}

static gboolean sync_folder(const char *file)
{
    g_autofree char *folder = g_path_get_dirname(file);
    int fd = open(folder, O_RDONLY | O_CLOEXEC);
    gboolean synced = fd >= 0 && fsync(fd) == 0;

    if (fd >= 0)
        close(fd);
    return synced;
}

gboolean store_backup(const char *path, const char *copy, const char *const *left_out,
                      GError **error)
{
    g_autofree char *draft = g_strconcat(copy, ".XXXXXX", NULL);

    if (access(path, F_OK) != 0)
        return fail(error, path, g_strerror(errno));
    if (!file_check_header(path, error) || !may_replace(path, copy, error))
        return FALSE;

    int fd = g_mkstemp_full(draft, O_RDWR | O_CLOEXEC, 0600);
    if (fd < 0)
        return fail(error, copy, g_strerror(errno));

    gboolean made = write_copy(path, draft, copy, error) &&
                    leave_out(draft, copy, left_out, error) &&
                    ((fsync(fd) == 0 && g_rename(draft, copy) == 0 && sync_folder(copy)) ||
                     fail(error, copy, g_strerror(errno)));
    close(fd);
    if (!made)
        g_unlink(draft);
    return made;
}
