#include "store/follows.h"

#include "store/sql.h"

void store_follow(Store *store, const Game *game, const Place *place, Following how)
{
    sql_write(store,
              "INSERT INTO follow (game, place, player, status, thread, public)"
              " VALUES (?, ?, ?3, ?, ?, ?)"
              " ON CONFLICT (game, place) DO UPDATE SET player = NULL"
              " WHERE ?3 IS NULL AND player IS NOT NULL",
              INT(game->id), INT(place->id), OPTIONAL(how.guest), INT(game->status),
              TEXT(place->thread), INT(how.public));
}

void store_follow_as_stand_in(Store *store, const Game *game, const Place *place)
{
    store_follow(store, game, place, (Following){0});
    sql_write(store, "UPDATE follow SET stands_in = 1 WHERE game = ? AND place = ?", INT(game->id),
              INT(place->id));
}

void store_follow_set_thread(Store *store, int64_t game, int64_t place, const char *thread)
{
    sql_write(store, "UPDATE follow SET thread = ? WHERE game = ? AND place = ?", TEXT(thread),
              INT(game), INT(place));
}

void store_unfollow(Store *store, int64_t game, int64_t place)
{
    sql_write(store, "DELETE FROM follow WHERE game = ? AND place = ?", INT(game), INT(place));
}

void store_unfollow_others(Store *store, int64_t game, int64_t place, int64_t guest)
{
    sql_write(store, "DELETE FROM follow WHERE game = ? AND place != ? AND player = ?", INT(game),
              INT(place), INT(guest));
}

void store_follow_as_before(Store *store, const Game *game, const Game *before)
{
    const Seat *x = &before->seats[SIDE_X];
    const Seat *o = &before->seats[SIDE_O];

    sql_write(store,
              "REPLACE INTO follow (game, place, player, status, thread, public, stands_in)"
              " SELECT ?, place, follow.player, ?, thread, public, stands_in"
              " FROM follow CROSS JOIN place ON id = place"
              " WHERE game = ? AND (place IN (?, ?, ?) OR place.player IN (?, ?))",
              INT(game->id), INT(game->status), INT(before->id), INT(before->home), INT(x->place),
              INT(o->place), INT(x->player), INT(o->player));
}

gboolean store_is_followed(Store *store, int64_t game, int64_t place, Following *how)
{
    g_auto(Rows) rows =
        sql_query(store, "SELECT player, public FROM follow WHERE game = ? AND place = ?",
                  INT(game), INT(place));

    if (!rows_next(&rows))
        return FALSE;
    if (how != NULL)
        *how = (Following){rows_number(&rows, 0), rows_number(&rows, 1) != 0};
    return TRUE;
}

gboolean store_is_followed_in_thread(Store *store, int64_t game, const Place *place)
{
    return sql_number(store, "SELECT 1 FROM follow WHERE game = ? AND place = ? AND thread IS ?",
                      INT(game), INT(place->id), TEXT(place->thread)) != 0;
}

int64_t store_follower_count(Store *store, int64_t game)
{
    return sql_number(store, "SELECT count(*) FROM follow WHERE game = ?", INT(game));
}

gboolean store_follow_other_game_awaits(Store *store, const Place *place, int64_t player,
                                        int64_t game)
{
    return sql_number(
               store,
               "SELECT 1 FROM follow WHERE place = ?1 AND thread IS ?2 AND game IN"
               " (SELECT id FROM game WHERE x_player = ?3 AND status = ?4 AND id != ?5"
               "  AND coalesce(length(moves), 0) % 2 = 0"
               "  UNION ALL SELECT id FROM game WHERE o_player = ?3 AND status = ?4 AND id != ?5"
               "  AND length(moves) % 2 = 1)",
               INT(place->id), TEXT(place->thread), INT(player), INT(GAME_RUNNING), INT(game)) != 0;
}

gboolean store_place_had_game(Store *store, int64_t place)
{
    return sql_number(store,
                      "SELECT 1 FROM follow CROSS JOIN game ON game.id = follow.game"
                      " WHERE place = ? AND (step > 0 OR game.status = ?)",
                      INT(place), INT(GAME_RUNNING)) != 0;
}

void store_follow_set_boards(Store *store, int64_t game, int64_t place, Boards boards)
{
    sql_write(store, "UPDATE follow SET boards = ? WHERE game = ? AND place = ?", INT(boards),
              INT(game), INT(place));
}

gboolean store_follow_keep_boards(Store *store, const Place *place)
{
    sql_write(store,
              "UPDATE follow SET boards = ?1 WHERE place = ?2 AND status = ?3"
              " AND boards IS NULL AND EXISTS (SELECT 1 FROM game WHERE id = follow.game"
              " AND coalesce(base, per_move) AND ?2 IN (home, x_place, o_place))",
              INT(place->boards), INT(place->id), INT(GAME_RUNNING));
    return sqlite3_changes(store->db) > 0;
}

gboolean store_follow_has_own_boards(Store *store, int64_t game, int64_t place)
{
    return sql_number(store, "SELECT boards IS NOT NULL FROM follow WHERE game = ? AND place = ?",
                      INT(game), INT(place)) != 0;
}
