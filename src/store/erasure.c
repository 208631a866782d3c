#include "store/erasure.h"

#include "store/blocks.h"
#include "store/ratings.h"
#include "store/sql.h"

/* For people who read the database. The bot goes by seat_is_forgotten(). */
#define ERASED_LABEL "a former player"

#define IDENTITIES "(SELECT key FROM identity WHERE player = ?1)"

void store_erase_player(Store *store, int64_t player)
{
    static const char *const steps[] = {
        "UPDATE seen SET sender = NULL WHERE sender IN " IDENTITIES,
        "DELETE FROM told WHERE sender IN " IDENTITIES,
        "DELETE FROM identity WHERE player = ?1",
        "DELETE FROM question WHERE player = ?1",
        "DELETE FROM outbox WHERE speaker = ?1",
        "UPDATE place SET player = NULL, identity = NULL, erasing = 1 WHERE player = ?1",
        "REPLACE INTO player (id) VALUES (?1)",
    };

    store_blocks_erase(store, player);
    store_acquaintances_erase(store, player);
    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++)
        sql_write(store, steps[i], INT(player));
    sql_write(store,
              "UPDATE game SET x_identity = NULL, x_label = ?, x_rating = NULL WHERE x_player = ?",
              TEXT(ERASED_LABEL), INT(player));
    sql_write(store,
              "UPDATE game SET o_identity = NULL, o_label = ?, o_rating = NULL WHERE o_player = ?",
              TEXT(ERASED_LABEL), INT(player));
    store_ratings_erase(store, player);
}

/* Games still name it as their home, so its row stays, under an address that no network has. */
static void erase_place(Store *store, int64_t place)
{
    static const char *const steps[] = {
        "DELETE FROM follow WHERE place = ?",
        "DELETE FROM shown WHERE place = ?",
        "DELETE FROM seen WHERE place = ?",
        "DELETE FROM told WHERE place = ?",
        "DELETE FROM standing WHERE place = ?",
        "REPLACE INTO place (id, account, address, direct) VALUES (?1, '', ?1, 1)",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++)
        sql_write(store, steps[i], INT(place));
}

gboolean store_erase_places(Store *store)
{
    g_auto(Rows) rows = sql_query(store, "SELECT id FROM place WHERE erasing AND id > ?", INT(0));
    g_autoptr(GArray) ids = rows_ids(&rows);
    gboolean left = FALSE;

    for (guint i = 0; i < ids->len; i++) {
        int64_t place = g_array_index(ids, int64_t, i);
        if (sql_number(store, "SELECT 1 FROM outbox WHERE place = ?", INT(place)) != 0)
            left = TRUE;
        else
            erase_place(store, place);
    }
    return left;
}
