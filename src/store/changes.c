#include "store/changes.h"

#include "store/sql.h"

static void on_row(void *data, int operation, const char *database G_GNUC_UNUSED, const char *table,
                   sqlite3_int64 row)
{
    Store *store = data;

    if (g_str_equal(table, "game"))
        store_note_change(store, row);
    else if (operation == SQLITE_DELETE &&
             (g_str_equal(table, "session") || g_str_equal(table, "player")))
        store->changes->ended_session = TRUE;
}

void store_track_changes(Store *store, StoreChanges *changes)
{
    store->changes = changes;
    sqlite3_update_hook(store->db, changes != NULL ? on_row : NULL, store);
}

void store_note_change(Store *store, int64_t game)
{
    if (store->changes != NULL)
        g_hash_table_add(store->changes->games, g_memdup2(&game, sizeof game));
}
