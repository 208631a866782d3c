#include "store/players.h"

#include "base/lookalikes.h"
#include "base/text.h"
#include "store/blocks.h"
#include "store/ratings.h"
#include "store/sessions.h"
#include "store/sql.h"
#include "store/tournaments.h"
#include "store/votes.h"

int64_t store_player_new(Store *store)
{
    return sql_write(store, "INSERT INTO player (practice) VALUES (?)", INT(0));
}

int64_t store_player_by_identity(Store *store, const char *identity)
{
    return sql_number(store, "SELECT player FROM identity WHERE key = ?", TEXT(identity));
}

void store_player_identify(Store *store, int64_t player, const char *identity,
                           const char *label_key)
{
    sql_write(store,
              "INSERT INTO identity (key, player, label_key) VALUES (?1, ?2, ?3)"
              " ON CONFLICT (key) DO UPDATE SET player = ?2, label_key = coalesce(?3, label_key),"
              " label_look = NULL"
              " WHERE player != ?2 OR label_key IS NOT coalesce(?3, label_key)",
              TEXT(identity), INT(player), TEXT(label_key));
}

GStrv store_player_identities(Store *store, int64_t player)
{
    g_auto(Rows) rows = sql_query(store, "SELECT key FROM identity WHERE player = ?", INT(player));
    GPtrArray *keys = g_ptr_array_new();

    while (rows_next(&rows))
        g_ptr_array_add(keys, rows_text(&rows, 0));
    g_ptr_array_add(keys, NULL);
    return (GStrv)g_ptr_array_free(keys, FALSE);
}

void store_player_drop_identities(Store *store, int64_t player)
{
    store_sessions_end(store, player);
    sql_write(store, "DELETE FROM identity WHERE player = ?", INT(player));
}

void store_player_merge(Store *store, int64_t into, int64_t from)
{
    static const char *const transfers[] = {
        "UPDATE identity SET player = ?1 WHERE player = ?2",
        "UPDATE place SET player = ?1 WHERE player = ?2",
        "UPDATE game SET x_player = ?1 WHERE x_player = ?2",
        "UPDATE game SET o_player = ?1 WHERE o_player = ?2",
        "UPDATE follow SET player = ?1 WHERE player = ?2",
        "UPDATE question SET player = ?1 WHERE player = ?2",
        "UPDATE outbox SET speaker = ?1 WHERE speaker = ?2",
        "UPDATE talk SET speaker = ?1 WHERE speaker = ?2",
        "UPDATE OR REPLACE seek SET player = ?1 WHERE player = ?2",
        "UPDATE OR REPLACE subscriber SET player = ?1 WHERE player = ?2",
    };
    g_auto(Rows) old =
        sql_query(store, "SELECT name, name_key, practice FROM player WHERE id = ?", INT(from));
    if (!rows_next(&old))
        return;

    g_autofree char *name = rows_text(&old, 0);
    g_autofree char *name_key = rows_text(&old, 1);
    int64_t practice = rows_number(&old, 2);
    rows_clear(&old);

    store_ratings_merge(store, into, from);
    store_blocks_merge(store, into, from);
    store_acquaintances_merge(store, into, from);
    store_entrants_merge(store, into, from);
    store_votes_merge(store, into, from);
    for (gsize i = 0; i < G_N_ELEMENTS(transfers); i++)
        sql_write(store, transfers[i], INT(into), INT(from));
    if (store_player_has_address(store, from))
        store_player_note_address(store, into);
    sql_write(store, "DELETE FROM player WHERE id = ?", INT(from));
    sql_write(store,
              "UPDATE player SET name = coalesce(name, ?), name_key = coalesce(name_key, ?),"
              " practice = max(practice, ?) WHERE id = ?",
              TEXT(name), TEXT(name_key), INT(practice), INT(into));
}

char *store_player_name(Store *store, int64_t player)
{
    g_auto(Rows) rows = sql_query(store, "SELECT name FROM player WHERE id = ?", INT(player));

    return rows_next(&rows) ? rows_text(&rows, 0) : NULL;
}

void store_player_set_name(Store *store, int64_t player, const char *name, const char *key)
{
    sql_write(store, "UPDATE player SET name = ?, name_key = ?, name_look = NULL WHERE id = ?",
              TEXT(name), TEXT(key), INT(player));
}

/* Each of these two gives one more name its skeletons, and returns whether there was one. */
static gboolean study_a_chosen_name(Store *store)
{
    int64_t player = sql_number(
        store, "SELECT id FROM player WHERE name IS NOT NULL AND name_look IS ?", TEXT(NULL));
    g_autofree char *stored = store_player_name(store, player);

    if (stored == NULL)
        return FALSE;

    g_autofree char *name = text_clean(stored);
    g_auto(Looks) looks = looks_of(name);
    sql_write(store, "UPDATE player SET name_look = ?, name_lower_look = ? WHERE id = ?",
              TEXT(looks.as_written), TEXT(looks.in_lower_case), INT(player));
    return TRUE;
}

static gboolean study_a_label(Store *store)
{
    g_auto(Rows) rows = sql_query(
        store,
        "SELECT label_key FROM identity WHERE label_key IS NOT NULL AND label_look IS ? LIMIT 1",
        TEXT(NULL));

    if (!rows_next(&rows))
        return FALSE;

    g_autofree char *stored = rows_text(&rows, 0);
    g_autofree char *label = text_clean(stored);
    g_auto(Looks) looks = looks_of(label);
    rows_clear(&rows);
    sql_write(store,
              "UPDATE identity SET label_look = ? WHERE key = (SELECT key FROM identity"
              " WHERE label_key IS NOT NULL AND label_look IS NULL LIMIT 1)",
              TEXT(looks.in_lower_case));
    return TRUE;
}

gboolean store_name_is_taken(Store *store, const char *name, int64_t player)
{
    g_autofree char *key = text_key(name);
    g_auto(Looks) looks = looks_of(name);

    while (study_a_chosen_name(store) || study_a_label(store))
        continue;
    return sql_number(
               store,
               "SELECT 1 FROM player WHERE name IS NOT NULL AND name_look IN (?3, ?4) AND id != ?2"
               " UNION ALL SELECT 1 FROM player"
               "  WHERE name IS NOT NULL AND name_lower_look IN (?3, ?4) AND id != ?2"
               " UNION ALL SELECT 1 FROM identity"
               "  WHERE label_key IS NOT NULL AND label_look IN (?3, ?4) AND player != ?2"
               "  AND NOT EXISTS (SELECT 1 FROM identity WHERE player = ?2 AND label_key = ?1)",
               TEXT(key), INT(player), TEXT(looks.as_written), TEXT(looks.in_lower_case)) != 0;
}

gboolean store_player_has_address(Store *store, int64_t player)
{
    return sql_number(store, "SELECT has_address FROM player WHERE id = ?", INT(player)) != 0;
}

void store_player_note_address(Store *store, int64_t player)
{
    sql_write(store, "UPDATE player SET has_address = 1 WHERE id = ?", INT(player));
}

int64_t store_player_by_seat_code(Store *store, const char *hash)
{
    return sql_number(store, "SELECT id FROM player WHERE seat_code = ?", TEXT(hash));
}

gboolean store_player_has_seat_code(Store *store, int64_t player, const char *room)
{
    return sql_number(store, "SELECT 1 FROM player WHERE id = ? AND seat_room = ?", INT(player),
                      TEXT(room)) != 0;
}

void store_player_set_seat_code(Store *store, int64_t player, const char *hash, const char *room)
{
    sql_write(store, "UPDATE player SET seat_code = ?, seat_room = ? WHERE id = ?", TEXT(hash),
              TEXT(room), INT(player));
}

int64_t store_player_by_name(Store *store, const char *key)
{
    return sql_number(store, "SELECT id FROM player WHERE name_key = ?", TEXT(key));
}

int64_t store_player_by_link_code(Store *store, const char *hash, int64_t time)
{
    return sql_number(store, "SELECT id FROM player WHERE link_code = ? AND link_due >= ?",
                      TEXT(hash), INT(time));
}

void store_player_set_link_code(Store *store, int64_t player, const char *hash, int64_t due)
{
    sql_write(store, "UPDATE player SET link_code = ?, link_due = ? WHERE id = ?", TEXT(hash),
              OPTIONAL(due), INT(player));
}

int64_t store_player_forget_due(Store *store, int64_t player)
{
    return sql_number(store, "SELECT forget_due FROM player WHERE id = ?", INT(player));
}

void store_player_set_forget_due(Store *store, int64_t player, int64_t due)
{
    sql_write(store, "UPDATE player SET forget_due = ? WHERE id = ?", OPTIONAL(due), INT(player));
}

void store_player_practise(Store *store, int64_t player)
{
    sql_write(store, "UPDATE player SET practice = practice + 1 WHERE id = ?", INT(player));
}
