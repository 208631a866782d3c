#include "store/league.h"

#include "store/sql.h"

/* A row for each game that counts, as one side sees it. */
#define RESULTS_OF(side, other, wins) \
    "SELECT " side "_player AS player, " other "_player AS opponent, " side "_label AS label," \
    " ended, 2 * (result = " wins ") + (result = ?8) AS gain FROM game" \
    " WHERE home = ?1 AND ended > ?3 AND level IS NULL AND ending != ?5 AND (?2 OR NOT private)" \
    " AND x_player != o_player AND " side "_identity IS NOT NULL AND NOT is_set_aside(id)"

static void line_clear(gpointer data)
{
    g_free(((LeagueLine *)data)->name);
}

GArray *store_league(Store *store, Viewer viewer, int64_t since, int limit)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(LeagueLine));
    /* Beside max(), SQLite takes the label from the row that has the maximum. */
    g_auto(Rows) rows = sql_query(
        store,
        "WITH results AS (" RESULTS_OF("x", "o", "?6") " UNION ALL " RESULTS_OF(
            "o", "x",
            "?7") "),"
                  " totals AS (SELECT player, label, max(ended), sum(gain) AS points, count(*) AS "
                  "played"
                  "  FROM results GROUP BY player),"
                  " ties AS (SELECT player, sum(gain) AS gain FROM results JOIN totals own USING "
                  "(player)"
                  "  WHERE own.points = (SELECT points FROM totals WHERE player = opponent) GROUP "
                  "BY player)"
                  " SELECT player, coalesce(name, label, ''), points, played"
                  " FROM totals LEFT JOIN ties USING (player) JOIN player ON id = player"
                  " ORDER BY points DESC, coalesce(gain, 0) DESC, played, player LIMIT ?4",
        INT(viewer.place), INT(viewer.in_private), INT(since), INT(limit), INT(ENDING_FORFEITED),
        INT(OUTCOME_X), INT(OUTCOME_O), INT(OUTCOME_DRAW));

    g_array_set_clear_func(lines, line_clear);
    while (rows_next(&rows)) {
        LeagueLine line = {rows_number(&rows, 0), rows_text(&rows, 1), (int)rows_number(&rows, 2),
                           (int)rows_number(&rows, 3)};
        g_array_append_val(lines, line);
    }
    return lines;
}
