/* Opening a database with SQLite, refusing one that cannot be used, and bringing it to the present
 * format. For the store's own files only. `path` is for messages wherever there is a `store`. */
#pragma once

#include "store/sql.h"

/* A store with no tables yet, in a database that is gone once it is closed. It is held in memory,
 * unless `may_spill` lets a large one use a temporary file. */
Store *connection_open_scratch(gboolean may_spill, GError **error);

/* Opens a file whose header has been checked. Refuses it if it is cut short, or if its -wal has a
 * newer format. Closing it leaves a -wal that had content as it is, until
 * connection_allow_checkpoint(). */
Store *connection_open(const char *path, GError **error);
void connection_allow_checkpoint(Store *store, gboolean allow);
void connection_close(Store *store);

/* Whether a statement waits briefly for another program's lock, as it does at first. */
void connection_allow_waiting(Store *store, gboolean allow);

/* 0 for a database with no tables. */
int connection_format(Store *store);

/* Runs statements that are not cached. */
gboolean connection_execute(Store *store, const char *path, const char *sql, GError **error);

/* Reads every page and index, and fails at the first fault. */
gboolean connection_check_pages(Store *store, const char *path, GError **error);

/* All steps are one transaction, so a kill leaves the old format or the present one. */
gboolean connection_migrate(Store *store, const char *path, GError **error);
