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

/* Whether store_open() is likely to work once no daemon holds the file. Changes nothing. */
gboolean store_check(const char *path, GError **error);

/* The first write begins a durable transaction by itself. Call this before it for one that need
 * only survive the process, not a power cut; it commits without waiting for the disk. */
void store_begin_light(Store *store);

/* Whether there is anything for store_commit() to do. */
gboolean store_is_dirty(const Store *store);

/* For a caller that finds stored data to be impossible. */
void store_spoil(Store *store, const char *reason);

gboolean store_commit(Store *store, GError **error);
