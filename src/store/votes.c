#include "store/votes.h"

#include "store/sql.h"

void store_vote(Store *store, const Game *game, int64_t player, int choice, int64_t time)
{
    sql_write(store, "UPDATE vote SET stands = 0 WHERE game = ? AND step = ? AND player = ?",
              INT(game->id), INT(game->step), INT(player));
    sql_write(
        store,
        "INSERT INTO vote (game, step, player, choice, stands, time) VALUES (?, ?, ?, ?, 1, ?)"
        " ON CONFLICT (game, step, player, choice) DO UPDATE SET stands = 1",
        INT(game->id), INT(game->step), INT(player), INT(choice), INT(time));
    store_note_change(store, game->id);
}

GArray *store_votes_count(Store *store, int64_t game, int step)
{
    GArray *counts = g_array_new(FALSE, FALSE, sizeof(VoteCount));
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT choice, sum(stands = 1) AS votes FROM vote"
                                  " WHERE game = ? AND step = ? AND choice BETWEEN 0 AND ?"
                                  " GROUP BY choice HAVING votes > 0 ORDER BY votes DESC, min(id)",
                                  INT(game), INT(step), INT(VOTE_TO_RESIGN));

    while (rows_next(&rows)) {
        VoteCount count = {(int)rows_number(&rows, 0), (int)rows_number(&rows, 1)};
        g_array_append_val(counts, count);
    }
    return counts;
}

int store_voters(Store *store, int64_t game, int step)
{
    return (int)sql_number(store,
                           "SELECT count(*) FROM vote WHERE game = ? AND step = ? AND stands",
                           INT(game), INT(step));
}

int store_voters_missing(Store *store, int64_t game, int step, int earlier)
{
    return (int)sql_number(
        store,
        "SELECT count(*) FROM vote WHERE game = ?1 AND step = ?3 AND stands"
        " AND player NOT IN (SELECT player FROM vote WHERE game = ?1 AND step = ?2)",
        INT(game), INT(step), INT(earlier));
}

int64_t store_votes_opened(Store *store, int64_t game, int step)
{
    return sql_number(store, "SELECT min(time) FROM vote WHERE game = ? AND step = ?", INT(game),
                      INT(step));
}

void store_votes_keep(Store *store, int64_t game, int first, int last)
{
    sql_write(store, "DELETE FROM vote WHERE game = ? AND step NOT BETWEEN ? AND ?", INT(game),
              INT(first), INT(last));
    store_note_change(store, game);
}

void store_votes_merge(Store *store, int64_t into, int64_t from)
{
    sql_write(store,
              "DELETE FROM vote WHERE player = ?2"
              " AND (game, step) IN (SELECT game, step FROM vote WHERE player = ?1)",
              INT(into), INT(from));
    sql_write(store, "UPDATE vote SET player = ? WHERE player = ?", INT(into), INT(from));
}
