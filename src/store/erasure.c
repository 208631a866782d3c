#include "store/erasure.h"

#include "store/blocks.h"
#include "store/ratings.h"
#include "store/sessions.h"
#include "store/sql.h"
#include "store/sweeper.h"

/* For people who read the database. The bot goes by seat_is_forgotten(). */
#define ERASED_LABEL "a former player"

#define IDENTITIES "(SELECT key FROM identity WHERE player = ?1)"

#define OWN_GAMES \
    "(SELECT id FROM game WHERE x_player = ?1 UNION SELECT id FROM game WHERE o_player = ?1)"

GPtrArray *store_names_of_player(Store *store, int64_t player)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT name FROM player WHERE id = ?1"
                                  " UNION SELECT label_key FROM identity WHERE player = ?1"
                                  " UNION SELECT x_label FROM game WHERE x_player = ?1"
                                  " UNION SELECT o_label FROM game WHERE o_player = ?1"
                                  " UNION SELECT label FROM standing WHERE player = ?1"
                                  " UNION SELECT label FROM entrant WHERE player = ?1"
                                  " UNION SELECT label FROM seek WHERE player = ?1"
                                  " UNION SELECT name FROM question WHERE player = ?1",
                                  INT(player));

    while (rows_next(&rows)) {
        char *name = rows_is_text(&rows, 0) ? rows_text(&rows, 0) : NULL;
        if (name != NULL)
            g_ptr_array_add(names, name);
    }
    return names;
}

GArray *store_messages_near_player(Store *store, int64_t player, int64_t place)
{
    g_auto(Rows) rows =
        sql_query(store,
                  "SELECT id FROM outbox WHERE place IN (SELECT ?2"
                  "  UNION SELECT place FROM follow WHERE game IN " OWN_GAMES
                  "  UNION SELECT place FROM outbox WHERE game IN " OWN_GAMES " OR speaker = ?1"
                  "  UNION SELECT place FROM standing WHERE player = ?1"
                  "  UNION SELECT room FROM tournament JOIN entrant ON tournament = id"
                  "   WHERE player = ?1"
                  "  UNION SELECT place FROM seek UNION SELECT place FROM subscriber"
                  "  UNION SELECT place FROM seen WHERE sender IN " IDENTITIES
                  "  UNION SELECT id FROM place WHERE player IN (SELECT ?1"
                  "   UNION SELECT o_player FROM game WHERE x_player = ?1"
                  "   UNION SELECT x_player FROM game WHERE o_player = ?1))"
                  " OR EXISTS (SELECT 1 FROM identity WHERE player = ?1 AND (key = mention"
                  "  OR (instr(key, '@') AND instr(text, substr(key, instr(key, ':') + 1)))))",
                  INT(player), INT(place));

    return rows_ids(&rows);
}

void store_erase_player(Store *store, int64_t player)
{
    static const char *const steps[] = {
        "UPDATE seen SET sender = NULL, handle = NULL, edits = NULL WHERE sender IN " IDENTITIES,
        "DELETE FROM ignored WHERE identity IN " IDENTITIES,
        /* A direct chat that has become a room keeps the identity that it had. */
        "UPDATE place SET identity = NULL WHERE identity IN " IDENTITIES,
        "UPDATE follow SET player = NULL WHERE game IN " OWN_GAMES " AND player = ?1",
        "DELETE FROM told WHERE sender IN " IDENTITIES,
        "UPDATE outbox SET other_mention = NULL WHERE other_mention IN " IDENTITIES,
        "DELETE FROM identity WHERE player = ?1",
        "DELETE FROM question WHERE player = ?1",
        "DELETE FROM talk WHERE speaker = ?1",
        "DELETE FROM seek WHERE player = ?1",
        "DELETE FROM subscriber WHERE player = ?1",
        "DELETE FROM vote WHERE player = ?1",
        "UPDATE entrant SET player = NULL, identity = NULL, label = NULL WHERE player = ?1",
        "UPDATE tournament SET opener = NULL WHERE opener = ?1",
        "UPDATE place SET player = NULL, identity = NULL, erasing = 1 WHERE player = ?1",
        "REPLACE INTO player (id) VALUES (?1)",
    };

    store_sessions_end(store, player);
    store_blocks_erase(store, player);
    store_acquaintances_erase(store, player);
    /* In a damaged game, only the identity may still tell whose the seat is. */
    sql_write(store,
              "UPDATE game SET x_identity = NULL, x_label = ?2, x_rating = NULL"
              " WHERE x_player = ?1 OR (due > 0 AND x_identity IN " IDENTITIES ")",
              INT(player), TEXT(ERASED_LABEL));
    sql_write(store,
              "UPDATE game SET o_identity = NULL, o_label = ?2, o_rating = NULL"
              " WHERE o_player = ?1 OR (due > 0 AND o_identity IN " IDENTITIES ")",
              INT(player), TEXT(ERASED_LABEL));
    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++)
        sql_write(store, steps[i], INT(player));
    store_ratings_erase(store, player);
    sweeper_request(store);
}

/* Games still name it as their home, so its row stays, under an address that no network has. */
void store_erase_place(Store *store, int64_t place)
{
    static const char *const steps[] = {
        "DELETE FROM outbox WHERE place = ?",
        "DELETE FROM follow WHERE place = ?",
        "DELETE FROM shown WHERE place = ?",
        "DELETE FROM said WHERE place = ?",
        "DELETE FROM seen WHERE place = ?",
        "DELETE FROM told WHERE place = ?",
        "DELETE FROM standing WHERE place = ?",
        "REPLACE INTO place (id, account, address, direct) VALUES (?1, '', ?1, 1)",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++)
        sql_write(store, steps[i], INT(place));
    sweeper_request_again(store);
}

GArray *store_places_to_erase(Store *store)
{
    g_auto(Rows) rows =
        sql_query_with(store, "SELECT id FROM place WHERE erasing", SQL_NO_ARGUMENTS);

    return rows_ids(&rows);
}
