#include "store/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/schema.h"

/* Offsets in the header of an SQLite file. */
enum {
    HEADER_PAGE_SIZE = 16,
    HEADER_WRITE_VERSION = 18,
    HEADER_PAGE_COUNT = 28,
    HEADER_USER_VERSION = 60,
    HEADER_APPLICATION_ID = 68,
    HEADER_BYTES = 100,
};

enum {
    WRITE_VERSION_OF_WAL = 2
};

typedef struct {
    gboolean is_empty;
    gboolean uses_wal;
    int64_t application; /* 0 if it is no SQLite file. */
    int64_t version;
    int64_t length; /* That the file should have. */
} Header;

struct StoreFile {
    char *path;
    int fd;             /* Holds the flock. */
    struct stat status; /* As it was last seen in its place. */
    char *log_path;
    struct stat log_status;
};

gboolean file_fail(GError **error, const char *path, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "database %s: %s", path, text);
    return FALSE;
}

gboolean file_check_format(const char *path, int64_t application, int64_t version, GError **error)
{
    if (application != SCHEMA_APPLICATION_ID || version < 1)
        return file_fail(error, path, "not a utttd database; name another file");
    if (version > schema_version())
        return file_fail(
            error, path,
            "written by a newer utttd (format %d; this one reads up to %d); upgrade utttd",
            (int)version, schema_version());
    return TRUE;
}

static int64_t header_number(const unsigned char *at)
{
    return (int64_t)at[0] << 24 | at[1] << 16 | at[2] << 8 | at[3];
}

/* Sets errno if it fails. */
static gboolean read_header(int fd, Header *header)
{
    unsigned char bytes[HEADER_BYTES] = {0};
    ssize_t length = pread(fd, bytes, sizeof bytes, 0);
    /* The largest size, 65536, is written as 1. */
    int page_size = bytes[HEADER_PAGE_SIZE] << 8 | bytes[HEADER_PAGE_SIZE + 1] << 16;

    *header = (Header){.is_empty = length == 0};
    if (memcmp(bytes, "SQLite format 3", sizeof "SQLite format 3") == 0)
        *header = (Header){.uses_wal = bytes[HEADER_WRITE_VERSION] == WRITE_VERSION_OF_WAL,
                           .application = header_number(bytes + HEADER_APPLICATION_ID),
                           .version = header_number(bytes + HEADER_USER_VERSION),
                           .length = page_size * header_number(bytes + HEADER_PAGE_COUNT)};
    return length >= 0;
}

/* Merely opening a file with SQLite can write to it, so this looks first. */
static gboolean check_header(int fd, const char *path, GError **error)
{
    Header header;

    if (!read_header(fd, &header))
        return file_fail(error, path, "%s", g_strerror(errno));
    return header.is_empty || file_check_format(path, header.application, header.version, error);
}

static gboolean check_folder(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);

    if (access(folder, W_OK | X_OK) == 0)
        return TRUE;
    return file_fail(error, path, "cannot write in %s: %s; utttd's user needs that folder", folder,
                     g_strerror(errno));
}

/* SQLite keeps its files beside the one that a symbolic link leads to. */
static gboolean has_companion(const char *path, const char *suffix)
{
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *companion = real != NULL ? g_strconcat(real, suffix, NULL) : NULL;
    struct stat status;

    return companion != NULL && stat(companion, &status) == 0 && status.st_size > 0;
}

gboolean file_has_log(const char *path)
{
    return has_companion(path, "-wal") || has_companion(path, "-journal");
}

gboolean file_check_header(const char *path, GError **error)
{
    if (!check_folder(path, error))
        return FALSE;

    int fd = open(path, O_RDWR | O_CLOEXEC);
    if (fd < 0)
        return errno == ENOENT || file_fail(error, path, "%s", g_strerror(errno));

    gboolean fit = check_header(fd, path, error);
    gboolean is_empty = lseek(fd, 0, SEEK_END) == 0;
    close(fd);
    /* SQLite would delete the -wal, which is all that is left. */
    if (is_empty && has_companion(path, "-wal"))
        return file_fail(error, path,
                         "it is empty, but its -wal file is not; restore a backup, or remove both "
                         "to start afresh");
    return fit;
}

int64_t file_missing_bytes(const char *path)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    Header header;

    if (fd < 0)
        return 0;

    int64_t missing = read_header(fd, &header) ? header.length - lseek(fd, 0, SEEK_END) : 0;
    close(fd);
    return MAX(missing, 0);
}

StoreFile *file_lock(const char *path, GError **error)
{
    if (!file_check_header(path, error))
        return NULL;

    StoreFile *file = g_new0(StoreFile, 1);
    file->path = g_strdup(path);
    file->fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file->fd >= 0 && flock(file->fd, LOCK_EX | LOCK_NB) == 0 &&
        fstat(file->fd, &file->status) == 0)
        return file;
    file_fail(error, path, "%s",
              errno == EWOULDBLOCK ? "in use by another utttd; stop that one first"
                                   : g_strerror(errno));
    file_unlock(file);
    return NULL;
}

void file_unlock(StoreFile *file)
{
    if (file->fd >= 0)
        close(file->fd);
    g_free(file->path);
    g_free(file->log_path);
    g_free(file);
}

void file_note_log(StoreFile *file, const char *log_path)
{
    if (stat(log_path, &file->log_status) == 0)
        file->log_path = g_strdup(log_path);
}

/* Whether the path still leads to a file. `now` gets its present status. */
static gboolean leads_to(const char *path, const struct stat *file, struct stat *now)
{
    return stat(path, now) == 0 && now->st_dev == file->st_dev && now->st_ino == file->st_ino;
}

FileState file_state(StoreFile *file)
{
    struct stat now, log_now;
    Header header;

    if (!leads_to(file->path, &file->status, &now))
        return FILE_MOVED;
    if (file->log_path == NULL)
        return FILE_IN_PLACE;
    /* A file that has not shrunk may be shorter than its header says, after a checkpoint that a
     * full disk cut off. */
    if (read_header(file->fd, &header) &&
        (header.application != SCHEMA_APPLICATION_ID || !header.uses_wal ||
         now.st_size < MIN(header.length, file->status.st_size)))
        return FILE_OVERWRITTEN;
    file->status = now;
    return leads_to(file->log_path, &file->log_status, &log_now) ? FILE_IN_PLACE : FILE_LOG_MOVED;
}

char *file_describe(const StoreFile *file, FileState state)
{
    if (state == FILE_OVERWRITTEN)
        return g_strdup_printf("%s has been overwritten (stop utttd, and restore a backup)",
                               file->path);
    if (state == FILE_LOG_MOVED)
        return g_strdup_printf("%s has been deleted, renamed or replaced (restart utttd)",
                               file->log_path);
    return g_strdup_printf(
        "%s has been deleted, renamed or replaced (put it back, or restart utttd)", file->path);
}
