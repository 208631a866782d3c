#include "store/ratings.h"

#include "store/sql.h"

#define ADD_TO_TALLY \
    " ON CONFLICT (player, opponent) DO UPDATE SET wins = wins + excluded.wins," \
    " losses = losses + excluded.losses, draws = draws + excluded.draws"

gboolean store_rating_get(Store *store, int64_t player, Rating *rating)
{
    g_auto(Rows) rows =
        sql_query(store, "SELECT value, deviation, volatility, time FROM rating WHERE player = ?",
                  INT(player));

    if (!rows_next(&rows))
        return FALSE;
    *rating = (Rating){rows_real(&rows, 0), rows_real(&rows, 1), rows_real(&rows, 2),
                       rows_number(&rows, 3)};
    return TRUE;
}

void store_rating_set(Store *store, int64_t player, const Rating *rating)
{
    sql_write(store,
              "REPLACE INTO rating (player, value, deviation, volatility, time)"
              " VALUES (?, ?, ?, ?, ?)",
              INT(player), REAL(rating->value), REAL(rating->deviation), REAL(rating->volatility),
              INT(rating->time));
    sql_write(store, "UPDATE standing SET rating = ? WHERE player = ?", REAL(rating->value),
              INT(player));
}

Tally store_tally_get(Store *store, int64_t player, int64_t opponent)
{
    g_auto(Rows) rows =
        sql_query(store, "SELECT wins, losses, draws FROM tally WHERE player = ? AND opponent = ?",
                  INT(player), INT(opponent));

    return rows_next(&rows)
               ? (Tally){rows_number(&rows, 0), rows_number(&rows, 1), rows_number(&rows, 2)}
               : (Tally){0};
}

void store_tally_add(Store *store, int64_t player, int64_t opponent, Tally more)
{
    sql_write(store,
              "INSERT INTO tally (player, opponent, wins, losses, draws)"
              " VALUES (?, ?, ?, ?, ?)" ADD_TO_TALLY,
              INT(player), INT(opponent), INT(more.wins), INT(more.losses), INT(more.draws));
}

void store_standing_enter(Store *store, int64_t place, int64_t player, const char *label,
                          const char *label_key)
{
    sql_write(store,
              "REPLACE INTO standing (player, place, label, label_key, rating)"
              " SELECT player, ?, ?, ?, value FROM rating WHERE player = ?",
              INT(place), TEXT(label), TEXT(label_key), INT(player));
}

static void standing_clear(gpointer data)
{
    g_free(((Standing *)data)->name);
}

GArray *store_standings(Store *store, int64_t place, int limit)
{
    GArray *standings = g_array_new(FALSE, FALSE, sizeof(Standing));
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT player, coalesce(name, label) FROM standing"
                                  " CROSS JOIN player ON id = player"
                                  " WHERE place = ? ORDER BY rating DESC LIMIT ?",
                                  INT(place), INT(limit));

    g_array_set_clear_func(standings, standing_clear);
    while (rows_next(&rows)) {
        Standing standing = {rows_number(&rows, 0), rows_text(&rows, 1)};
        g_array_append_val(standings, standing);
    }
    return standings;
}

int64_t store_standing_by_label(Store *store, int64_t place, const char *label_key)
{
    return sql_number(store,
                      "SELECT CASE count(*) WHEN 1 THEN max(player) END FROM standing"
                      " WHERE place = ? AND label_key = ?",
                      INT(place), TEXT(label_key));
}

void store_ratings_merge(Store *store, int64_t into, int64_t from)
{
    /* A tally of one opponent has a twin from the other side, by which it can be found. */
    static const char *const transfers[] = {
        "INSERT INTO tally SELECT opponent, ?1, losses, wins, draws FROM tally"
        " WHERE player = ?2 AND opponent > 0 AND opponent != ?1" ADD_TO_TALLY,
        "INSERT INTO tally SELECT ?1, opponent, wins, losses, draws FROM tally"
        " WHERE player = ?2 AND opponent != ?1" ADD_TO_TALLY,
        ("DELETE FROM tally WHERE opponent = ?2 AND player IN"
         " (SELECT ?1 UNION SELECT opponent FROM tally WHERE player = ?2)"),
        "UPDATE OR IGNORE standing SET player = ?1 WHERE player = ?2",
    };
    Rating kept = {0};
    Rating other = {0};
    gboolean has_one = store_rating_get(store, into, &kept);
    Tally mutual = store_tally_get(store, into, from);
    int64_t decided = mutual.wins + mutual.losses;

    /* Games against oneself are no results. */
    if (decided + mutual.draws > 0)
        store_tally_add(store, into, TALLY_PEOPLE, (Tally){-decided, -decided, -2 * mutual.draws});
    for (gsize i = 0; i < G_N_ELEMENTS(transfers); i++)
        sql_write(store, transfers[i], INT(into), INT(from));
    if (store_rating_get(store, from, &other) && (!has_one || other.deviation < kept.deviation))
        store_rating_set(store, into, &other);
    else if (has_one)
        store_rating_set(store, into, &kept);
    store_ratings_erase(store, from);
}

void store_ratings_erase(Store *store, int64_t player)
{
    sql_write(store, "DELETE FROM rating WHERE player = ?", INT(player));
    sql_write(store, "DELETE FROM tally WHERE player = ?", INT(player));
    sql_write(store, "DELETE FROM standing WHERE player = ?", INT(player));
}
