/* The database as files on a disk: its header, its lock, and whether it is still where it was
 * opened. For the store's own files only. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct StoreFile StoreFile;

/* Sets an error that names the database, and returns FALSE. */
gboolean file_fail(GError **error, const char *path, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Whether a database with these two numbers is one that this program reads. */
gboolean file_check_format(const char *path, int64_t application, int64_t version, GError **error);

/* Whether the file can be written, and is absent, empty, or has the header of one of ours. Not for
 * a file that this process has open: closing any descriptor of it drops SQLite's locks. */
gboolean file_check_header(const char *path, GError **error);

/* Creates the file if need be, checks its header and locks it. */
StoreFile *file_lock(const char *path, GError **error);
/* Only after SQLite has closed the file. */
void file_unlock(StoreFile *file);

/* Whether SQLite has a -wal or -journal file beside the database that is not empty. */
gboolean file_has_log(const char *path);

/* How many bytes the file lacks of the length that its header gives. As for file_check_header(),
 * this process must not have it open. */
int64_t file_missing_bytes(const char *path);

/* Notes which file is the database's -wal. */
void file_note_log(StoreFile *file, const char *log_path);

typedef enum {
    FILE_IN_PLACE,
    FILE_MOVED, /* Deleted, renamed, or replaced by another file. */
    FILE_LOG_MOVED,
    FILE_OVERWRITTEN, /* The same file, but cut short or with another's header. */
} FileState;

FileState file_state(StoreFile *file);

/* What the operator should know of a state other than FILE_IN_PLACE, to be freed. */
char *file_describe(const StoreFile *file, FileState state);
