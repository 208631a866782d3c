#include "store/games.h"

#include "store/sql.h"

#define SELECT_GAME \
    "SELECT game.id, game.status, home, private, casual, toss, challenger, level, moves, result," \
    " ending, created, updated, due," \
    " x_player, x_identity, x_label, x.name, x.practice," \
    " o_player, o_identity, o_label, o.name, o.practice FROM "
#define WITH_PLAYERS " LEFT JOIN player x ON x.id = x_player LEFT JOIN player o ON o.id = o_player "
#define FOLLOWED_GAMES "follow CROSS JOIN game ON game.id = follow.game" WITH_PLAYERS
#define IN_VIEW "WHERE place = ? AND (? OR NOT private OR ? IN (x_player, o_player))"
#define VIEWER(viewer) INT((viewer).place), INT((viewer).in_private), INT((viewer).player)

enum {
    MOVES_COLUMN = 8,
    SEAT_COLUMN = 14,
    SEAT_COLUMNS = 5,
};

void game_free(Game *game)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        g_free(game->seats[side].identity);
        g_free(game->seats[side].label);
        g_free(game->seats[side].chosen_name);
    }
    g_free(game->level);
    g_free(game);
}

static Seat read_seat(const Rows *rows, int column)
{
    return (Seat){
        .player = rows_number(rows, column),
        .identity = rows_text(rows, column + 1),
        .label = rows_text(rows, column + 2),
        .chosen_name = rows_text(rows, column + 3),
        .practice = rows_number(rows, column + 4),
    };
}

static Record read_record(const Rows *rows)
{
    const uint8_t *moves = sqlite3_column_blob(rows->statement, MOVES_COLUMN);
    int count = sqlite3_column_bytes(rows->statement, MOVES_COLUMN);
    Record record = record_start();

    for (int i = 0; i < count; i++) {
        if (record_play(&record, moves[i]) != MOVE_LEGAL)
            store_spoil(rows->store, "a stored game has an illegal move");
    }
    return record;
}

static Game *next_game(Rows *rows)
{
    if (!rows_next(rows))
        return NULL;

    Game *game = g_new(Game, 1);
    *game = (Game){
        .id = rows_number(rows, 0),
        .status = (GameStatus)rows_number(rows, 1),
        .home = rows_number(rows, 2),
        .private = rows_number(rows, 3) != 0,
        .casual = rows_number(rows, 4) != 0,
        .toss = rows_number(rows, 5) != 0,
        .challenger = rows_number(rows, 6) != 0 ? SIDE_O : SIDE_X,
        .level = rows_text(rows, 7),
        .record = read_record(rows),
        .result = (Outcome)(rows_number(rows, 9) & 3),
        .ending = (GameEnding)rows_number(rows, 10),
        .created = rows_number(rows, 11),
        .updated = rows_number(rows, 12),
        .due = rows_number(rows, 13),
        .seats = {read_seat(rows, SEAT_COLUMN), read_seat(rows, SEAT_COLUMN + SEAT_COLUMNS)},
    };
    return game;
}

static GPtrArray *all_games(Rows *rows)
{
    GPtrArray *games = g_ptr_array_new_with_free_func((GDestroyNotify)game_free);

    for (Game *game; (game = next_game(rows)) != NULL;)
        g_ptr_array_add(games, game);
    return games;
}

Game *store_game_get(Store *store, int64_t id)
{
    g_auto(Rows) rows =
        sql_query(store, SELECT_GAME "game" WITH_PLAYERS "WHERE game.id = ?", INT(id));

    return next_game(&rows);
}

void store_game_save(Store *store, Game *game)
{
    const Seat *x = &game->seats[SIDE_X];
    const Seat *o = &game->seats[SIDE_O];
    int64_t id = sql_write(
        store,
        "REPLACE INTO game (id, status, home, private, casual, toss, challenger, level, moves,"
        " result, ending, created, updated, due, x_player, x_identity, x_label, o_player,"
        " o_identity, o_label) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        OPTIONAL(game->id), INT(game->status), INT(game->home), INT(game->private),
        INT(game->casual), INT(game->toss), INT(game->challenger), TEXT(game->level),
        BYTES(game->record.moves, game->record.plies), INT(game->result), INT(game->ending),
        INT(game->created), INT(game->updated), OPTIONAL(game->due), OPTIONAL(x->player),
        TEXT(x->identity), TEXT(x->label), OPTIONAL(o->player), TEXT(o->identity), TEXT(o->label));

    if (game->id == 0)
        game->id = id;
    else
        sql_write(store, "UPDATE follow SET status = ?1 WHERE game = ?2 AND status != ?1",
                  INT(game->status), INT(game->id));
}

void store_game_save_move(Store *store, const Game *game)
{
    sql_write(store, "UPDATE game SET moves = ?, updated = ?, due = ? WHERE id = ?",
              BYTES(game->record.moves, game->record.plies), INT(game->updated),
              OPTIONAL(game->due), INT(game->id));
}

static int by_activity(gconstpointer a, gconstpointer b)
{
    const Game *left = *(Game *const *)a;
    const Game *right = *(Game *const *)b;

    if (left->updated != right->updated)
        return left->updated < right->updated ? 1 : -1;
    return left->id < right->id ? 1 : -1;
}

GPtrArray *store_games_of_player(Store *store, int64_t player)
{
    g_auto(Rows) rows =
        sql_query(store,
                  SELECT_GAME "game" WITH_PLAYERS "WHERE (x_player = ?1 AND status < ?2)"
                              " OR (o_player = ?1 AND status < ?2)",
                  INT(player), INT(GAME_OVER));
    GPtrArray *games = all_games(&rows);

    /* Every move comes here, and SQLite's sorter is dear for a row or two. */
    g_ptr_array_sort(games, by_activity);
    return games;
}

GPtrArray *store_games_in_place(Store *store, Viewer viewer, GameStatus status, int limit)
{
    g_auto(Rows) rows =
        sql_query(store,
                  SELECT_GAME FOLLOWED_GAMES IN_VIEW " AND follow.status = ?"
                                                     " ORDER BY updated DESC, game.id DESC LIMIT ?",
                  VIEWER(viewer), INT(status), INT(limit));

    return all_games(&rows);
}

Game *store_game_last_finished(Store *store, Viewer viewer)
{
    g_auto(Rows) rows =
        sql_query(store,
                  SELECT_GAME FOLLOWED_GAMES IN_VIEW " AND follow.status = ? AND result != ?"
                                                     " ORDER BY follow.game DESC",
                  VIEWER(viewer), INT(GAME_OVER), INT(OUTCOME_OPEN));

    return next_game(&rows);
}

int64_t store_games_count_in_place(Store *store, Viewer viewer)
{
    return sql_number(store,
                      "SELECT count(*) FROM " FOLLOWED_GAMES IN_VIEW " AND follow.status < ?",
                      VIEWER(viewer), INT(GAME_OVER));
}

GArray *store_games_due(Store *store, int64_t time)
{
    g_auto(Rows) rows =
        sql_query(store, "SELECT id FROM game WHERE due <= ? ORDER BY due", INT(time));

    return rows_ids(&rows);
}

GArray *store_games_awaiting_bot(Store *store)
{
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT id FROM game WHERE level IS NOT NULL AND status = ?"
                                  " AND (x_player IS NULL) = (length(moves) % 2 = 0)",
                                  INT(GAME_RUNNING));

    return rows_ids(&rows);
}

gboolean store_game_is_followed(Store *store, int64_t game, int64_t place)
{
    return sql_number(store, "SELECT 1 FROM follow WHERE game = ? AND place = ?", INT(game),
                      INT(place)) != 0;
}

gboolean store_game_is_in_thread(Store *store, int64_t game, const Place *place)
{
    return sql_number(store, "SELECT 1 FROM follow WHERE game = ? AND place = ? AND thread IS ?",
                      INT(game), INT(place->id), TEXT(place->thread)) != 0;
}

void store_game_follow(Store *store, const Game *game, const Place *place, int64_t player)
{
    sql_write(store,
              "INSERT OR IGNORE INTO follow (game, place, player, status, thread)"
              " VALUES (?, ?, ?, ?, ?)",
              INT(game->id), INT(place->id), OPTIONAL(player), INT(game->status),
              TEXT(place->thread));
}

void store_game_unfollow_others(Store *store, int64_t game, int64_t place, int64_t player)
{
    sql_write(store, "DELETE FROM follow WHERE game = ? AND place != ? AND player = ?", INT(game),
              INT(place), INT(player));
}
