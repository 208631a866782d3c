#include "store/blocks.h"

#include "store/sql.h"

/* The blocks on player ?1, whose marks are ?2. */
#define ON_PERSON "(blocked = ?1 OR instr(?2, mark))"

static GStrv all_texts(Rows *rows)
{
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();

    while (rows_next(rows)) {
        g_autofree char *text = rows_text(rows, 0);
        g_strv_builder_add(texts, text);
    }
    return g_strv_builder_end(texts);
}

void store_block_add(Store *store, int64_t player, const Acquaintance *blocked)
{
    sql_write(store,
              "REPLACE INTO block (player, blocked, mark, room, label) VALUES (?, ?, ?, ?, ?)",
              INT(player), OPTIONAL(blocked->player), TEXT(blocked->mark), TEXT(blocked->room),
              TEXT(blocked->label));
}

gboolean store_block_remove_label(Store *store, int64_t player, const char *label)
{
    sql_write(store, "DELETE FROM block WHERE player = ? AND label = ?", INT(player), TEXT(label));
    return sqlite3_changes(store->db) > 0;
}

gboolean store_block_remove(Store *store, int64_t player, const Acquaintance *blocked)
{
    g_autofree char *marks = store_player_marks(store, blocked->player);

    sql_write(
        store, "DELETE FROM block WHERE player = ?3 AND room = ?4 AND (mark = ?5 OR " ON_PERSON ")",
        INT(blocked->player), TEXT(marks), INT(player), TEXT(blocked->room), TEXT(blocked->mark));
    return sqlite3_changes(store->db) > 0;
}

GStrv store_block_rooms(Store *store, int64_t player, int64_t other)
{
    g_autofree char *marks = store_player_marks(store, other);
    g_auto(Rows) rows = sql_query(
        store, "SELECT DISTINCT room FROM block WHERE player = ?3 AND ?3 != ?1 AND " ON_PERSON,
        INT(other), TEXT(marks), INT(player));

    return all_texts(&rows);
}

GStrv store_block_labels(Store *store, int64_t player)
{
    g_auto(Rows) rows = sql_query(
        store, "SELECT DISTINCT label FROM block WHERE player = ? ORDER BY label", INT(player));

    return all_texts(&rows);
}

void store_blocks_merge(Store *store, int64_t into, int64_t from)
{
    static const char *const steps[] = {
        "UPDATE OR REPLACE block SET player = ?1 WHERE player = ?2",
        "UPDATE block SET blocked = ?1 WHERE blocked = ?2",
        "DELETE FROM block WHERE player IN (?1, ?2) AND blocked = player",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++)
        sql_write(store, steps[i], INT(into), INT(from));
}

void store_blocks_erase(Store *store, int64_t player)
{
    g_autofree char *marks = store_player_marks(store, player);
    g_auto(GStrv) each = g_strsplit(marks, " ", -1);

    sql_write(store, "DELETE FROM block WHERE player = ?", INT(player));
    for (char **mark = each; *mark != NULL; mark++)
        sql_write(store,
                  "INSERT OR IGNORE INTO block (player, mark, room, label)"
                  " SELECT player, ?3, room, '' FROM block WHERE " ON_PERSON,
                  INT(player), TEXT(marks), TEXT(*mark));
    sql_write(store, "UPDATE OR REPLACE block SET blocked = NULL, label = '' WHERE " ON_PERSON,
              INT(player), TEXT(marks));
}

gboolean store_block_stops_talk(Store *store, int64_t player, int64_t speaker, gboolean is_masked)
{
    g_auto(GStrv) rooms = store_block_rooms(store, player, speaker);

    for (char **room = rooms; *room != NULL; room++) {
        if (!is_masked || !g_str_equal(*room, KNOWN_BY_ADDRESS))
            return TRUE;
    }
    return FALSE;
}
