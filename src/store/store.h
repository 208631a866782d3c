/* The database: opening it, and its transactions.
 *
 * A statement that fails spoils the store: it and all later ones find and change nothing, until
 * store_commit() reports the failure and rolls back. So callers need not check each step. */
#pragma once

#include <glib.h>

typedef struct Store Store;

/* Creates or upgrades the file and locks it. A NULL path gives a store in memory. */
Store *store_open(const char *path, GError **error);
void store_close(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_close)

/* The first write begins a durable transaction by itself. Call this before it for one that need
 * only survive the process, not a power cut; it commits without waiting for the disk. */
void store_begin_light(Store *store);

/* Whether there is anything for store_commit() to do. */
gboolean store_is_dirty(const Store *store);

/* Also fails if the file has been deleted, renamed or replaced, since no restart would find the
 * changes. */
gboolean store_commit(Store *store, GError **error);

/* Whether any commit has failed since the store was opened. */
gboolean store_has_failed(const Store *store);
