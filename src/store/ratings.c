#include "store/ratings.h"

#include "model/game.h"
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

/* The opponents in player ?1's rated games. Status ?2 is GAME_OVER. */
#define RATED_OPPONENTS \
    "(SELECT o_player AS opponent, o_identity AS identity, x_gain AS gain FROM game" \
    " WHERE x_player = ?1 AND status = ?2 AND x_rating IS NOT NULL" \
    " UNION ALL SELECT x_player, x_identity, o_gain FROM game" \
    " WHERE o_player = ?1 AND status = ?2 AND o_rating IS NOT NULL)"

int store_rated_rivals(Store *store, int64_t player, int64_t except, int limit)
{
    return (int)sql_number(store,
                           "SELECT count(*) FROM (SELECT DISTINCT opponent FROM " RATED_OPPONENTS
                           " WHERE opponent NOT IN (?1, ?3) AND identity IS NOT NULL LIMIT ?4)",
                           INT(player), INT(GAME_OVER), INT(except), INT(limit));
}

/* The player's rating without what their games against `twin` did to it. FALSE if it rests on no
 * other game. */
static gboolean rating_apart_from(Store *store, int64_t player, int64_t twin, Rating *rating)
{
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT total(opponent NOT IN (?1, ?3)),"
                                  " total(iif(opponent = ?3, gain, 0)) FROM " RATED_OPPONENTS,
                                  INT(player), INT(GAME_OVER), INT(twin));

    if (!rows_next(&rows) || rows_number(&rows, 0) == 0 || !store_rating_get(store, player, rating))
        return FALSE;
    rating->value -= rows_real(&rows, 1);
    return TRUE;
}

static void drop_rating(Store *store, int64_t player)
{
    sql_write(store, "DELETE FROM rating WHERE player = ?", INT(player));
    sql_write(store, "DELETE FROM standing WHERE player = ?", INT(player));
}

void store_ratings_merge(Store *store, int64_t into, int64_t from)
{
    /* A tally of one opponent has a twin from the other side, by which it can be found, unless
     * that opponent was erased. */
    static const char *const transfers[] = {
        "INSERT INTO tally SELECT opponent, ?1, losses, wins, draws FROM tally"
        " WHERE player = ?2 AND opponent > 0 AND opponent != ?1 AND EXISTS"
        " (SELECT 1 FROM tally twin WHERE twin.player = tally.opponent AND twin.opponent = "
        "?2)" ADD_TO_TALLY,
        "INSERT INTO tally SELECT ?1, opponent, wins, losses, draws FROM tally"
        " WHERE player = ?2 AND opponent != ?1" ADD_TO_TALLY,
        ("DELETE FROM tally WHERE opponent = ?2 AND player IN"
         " (SELECT ?1 UNION SELECT opponent FROM tally WHERE player = ?2)"),
        "UPDATE OR IGNORE standing SET player = ?1 WHERE player = ?2",
    };
    Rating kept = {0};
    Rating other = {0};
    gboolean has_one = rating_apart_from(store, into, from, &kept);
    Tally mutual = store_tally_get(store, into, from);
    int64_t decided = mutual.wins + mutual.losses;

    /* Games against oneself are no results. */
    if (decided + mutual.draws > 0)
        store_tally_add(store, into, TALLY_PEOPLE, (Tally){-decided, -decided, -2 * mutual.draws});
    for (gsize i = 0; i < G_N_ELEMENTS(transfers); i++)
        sql_write(store, transfers[i], INT(into), INT(from));
    if (rating_apart_from(store, from, into, &other) &&
        (!has_one || other.deviation < kept.deviation))
        store_rating_set(store, into, &other);
    else if (has_one)
        store_rating_set(store, into, &kept);
    else
        drop_rating(store, into);
    store_ratings_erase(store, from);
}

void store_ratings_erase(Store *store, int64_t player)
{
    drop_rating(store, player);
    sql_write(store, "DELETE FROM tally WHERE player = ?", INT(player));
}
