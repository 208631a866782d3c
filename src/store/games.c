#include "store/games.h"

#include "store/players.h"
#include "store/sql.h"

#define SEAT_COLUMNS(side) \
    side "_player, " side "_identity, " side "_label, " side "_place, " side "_left, " side \
         "_rating, " side "_gain, " side "_unsure"
#define OWN_COLUMNS \
    "home, private, casual, toss, challenger, level, code, opened, moves, puzzle, step, offer, " \
    "offerer, offered, spent_offers," \
    " base, increment, per_move, turn_place, turn_began, turn_stage, result, ending, rematch," \
    " created, updated, due, warned, capped, " SEAT_COLUMNS("x") ", " SEAT_COLUMNS("o")
#define SEAT_VALUES(seat) \
    OPTIONAL((seat).player), TEXT((seat).identity), TEXT((seat).label), OPTIONAL((seat).place), \
        OPTIONAL((seat).left), OPTIONAL((seat).rating), OPTIONAL((seat).gain), \
        OPTIONAL((seat).unsure)
#define FOLLOWED_GAMES "follow CROSS JOIN game ON game.id = follow.game "
#define IN_VIEW "WHERE place = ? AND (? OR NOT private OR public OR ? IN (x_player, o_player))"
#define VIEWER(viewer) INT((viewer).place), INT((viewer).in_private), INT((viewer).player)

/* Reads a row's columns in order. */
typedef struct {
    const Rows *rows;
    int column;
} Cursor;

static int64_t number(Cursor *at)
{
    return rows_number(at->rows, at->column++);
}

static char *text(Cursor *at)
{
    return rows_text(at->rows, at->column++);
}

static Side side_of(Cursor *at)
{
    return number(at) != 0 ? SIDE_O : SIDE_X;
}

static void read_seat(Cursor *at, Seat *seat)
{
    seat->player = number(at);
    seat->identity = text(at);
    seat->label = text(at);
    seat->place = number(at);
    seat->left = number(at);
    seat->rating = number(at);
    seat->gain = number(at);
    seat->unsure = number(at) != 0;
}

static Record read_record(Cursor *at)
{
    const uint8_t *moves = sqlite3_column_blob(at->rows->statement, at->column);
    int count = sqlite3_column_bytes(at->rows->statement, at->column++);
    Record record;

    if (!record_from(&record, moves, count))
        store_spoil(at->rows->store, "a stored game has an illegal move");
    return record;
}

Game *store_game_get(Store *store, int64_t id)
{
    g_auto(Rows) rows =
        sql_query(store,
                  "SELECT status, " OWN_COLUMNS ", x.name, x.practice, o.name, o.practice FROM game"
                  " LEFT JOIN player x ON x.id = x_player LEFT JOIN player o ON o.id = o_player"
                  " WHERE game.id = ?",
                  INT(id));

    if (!rows_next(&rows))
        return NULL;

    Game *game = g_new0(Game, 1);
    Cursor at = {&rows, 0};
    game->id = id;
    game->status = (GameStatus)number(&at);
    game->home = number(&at);
    game->private = number(&at) != 0;
    game->casual = number(&at) != 0;
    game->toss = number(&at) != 0;
    game->challenger = side_of(&at);
    game->level = text(&at);
    game->code = text(&at);
    game->opened = (unsigned)number(&at);
    game->record = read_record(&at);
    game->puzzle = read_record(&at);
    game->step = (int)number(&at);
    game->offer = (Offer)number(&at);
    game->offerer = side_of(&at);
    game->offered = number(&at);
    game->spent_offers = (unsigned)number(&at);
    game->clock.base = number(&at);
    game->clock.increment = number(&at);
    game->clock.per_move = number(&at);
    game->turn.place = number(&at);
    game->turn.began = number(&at);
    game->turn.stage = (TurnStage)number(&at);
    game->result = (Outcome)(number(&at) & 3);
    game->ending = (GameEnding)number(&at);
    game->rematch = number(&at);
    game->created = number(&at);
    game->updated = number(&at);
    game->due = number(&at);
    game->warned = (unsigned)number(&at);
    game->capped = (unsigned)number(&at);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        read_seat(&at, &game->seats[side]);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        game->seats[side].chosen_name = text(&at);
        game->seats[side].practice = number(&at);
    }
    return game;
}

/* By the ids in the first column. */
static GPtrArray *all_games(Rows *rows)
{
    GPtrArray *games = g_ptr_array_new_with_free_func((GDestroyNotify)game_free);

    for (Game *game;
         rows_next(rows) && (game = store_game_get(rows->store, rows_number(rows, 0))) != NULL;)
        g_ptr_array_add(games, game);
    return games;
}

Game *store_game_by_code(Store *store, const char *hash)
{
    return store_game_get(store,
                          sql_number(store, "SELECT id FROM game WHERE code = ?", TEXT(hash)));
}

void store_game_save(Store *store, Game *game)
{
    int64_t ended = game->result != OUTCOME_OPEN && !game_is_puzzle(game) ? game->updated : 0;
    int64_t id = sql_write(
        store,
        "REPLACE INTO game (id, status, ended, " OWN_COLUMNS ") VALUES (?, ?, ?, ?, ?, ?, ?, ?,"
        " ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,"
        " ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        OPTIONAL(game->id), INT(game->status), OPTIONAL(ended), INT(game->home), INT(game->private),
        INT(game->casual), INT(game->toss), INT(game->challenger), TEXT(game->level),
        TEXT(game->code), INT(game->opened), BYTES(game->record.moves, game->record.plies),
        OPTIONAL_BYTES(game->puzzle.moves, game->puzzle.plies), INT(game->step), INT(game->offer),
        INT(game->offerer), OPTIONAL(game->offered), INT(game->spent_offers),
        OPTIONAL(game->clock.base), OPTIONAL(game->clock.increment), OPTIONAL(game->clock.per_move),
        OPTIONAL(game->turn.place), INT(game->turn.began), INT(game->turn.stage), INT(game->result),
        INT(game->ending), OPTIONAL(game->rematch), INT(game->created), INT(game->updated),
        OPTIONAL(game->due), INT(game->warned), INT(game->capped), SEAT_VALUES(game->seats[SIDE_X]),
        SEAT_VALUES(game->seats[SIDE_O]));

    if (game->id == 0)
        game->id = id;
    else
        sql_write(store, "UPDATE follow SET status = ?1 WHERE game = ?2 AND status != ?1",
                  INT(game->status), INT(game->id));
}

void store_game_save_turn(Store *store, const Game *game)
{
    sql_write(
        store,
        "UPDATE game SET moves = ?, step = ?, offer = ?, spent_offers = ?, x_left = ?, o_left = ?,"
        " turn_place = ?, turn_began = ?, turn_stage = ?, updated = ? WHERE id = ?",
        BYTES(game->record.moves, game->record.plies), INT(game->step), INT(game->offer),
        INT(game->spent_offers), OPTIONAL(game->seats[SIDE_X].left),
        OPTIONAL(game->seats[SIDE_O].left), OPTIONAL(game->turn.place), INT(game->turn.began),
        INT(game->turn.stage), INT(game->updated), INT(game->id));
}

GPtrArray *store_games_of_player(Store *store, int64_t player)
{
    g_auto(Rows) rows =
        sql_query(store,
                  "SELECT id, updated FROM game WHERE x_player = ?1 AND status < ?2"
                  " UNION ALL SELECT id, updated FROM game WHERE o_player = ?1 AND status < ?2"
                  " AND x_player IS NOT ?1 ORDER BY 2 DESC, 1 DESC",
                  INT(player), INT(GAME_OVER));

    return all_games(&rows);
}

GPtrArray *store_games_in_place(Store *store, Viewer viewer, GameStatus status, int limit)
{
    g_auto(Rows) rows =
        sql_query(store,
                  "SELECT game.id FROM " FOLLOWED_GAMES IN_VIEW
                  " AND follow.status = ? ORDER BY updated DESC, game.id DESC LIMIT ?",
                  VIEWER(viewer), INT(status), INT(limit));

    return all_games(&rows);
}

#define FINISHED_AS(side) \
    "SELECT * FROM (SELECT id, ended FROM game WHERE " side "_player = ?1 AND status = ?2" \
    " AND x_player IS NOT o_player" \
    " AND ended <= ?3 AND (ended < ?3 OR id < ?4) ORDER BY ended DESC, id DESC LIMIT ?5)"

GPtrArray *store_games_finished(Store *store, int64_t player, const Game *before, int limit)
{
    g_auto(Rows) rows = sql_query(
        store, FINISHED_AS("x") " UNION " FINISHED_AS("o") " ORDER BY 2 DESC, 1 DESC LIMIT ?5",
        INT(player), INT(GAME_OVER), INT(before != NULL ? before->updated : G_MAXINT64),
        INT(before != NULL ? before->id : 0), INT(limit));

    return all_games(&rows);
}

Game *store_game_last_finished(Store *store, Viewer viewer)
{
    int64_t id =
        sql_number(store,
                   "SELECT game.id FROM " FOLLOWED_GAMES IN_VIEW
                   " AND follow.status = ? AND ended IS NOT NULL ORDER BY follow.game DESC",
                   VIEWER(viewer), INT(GAME_OVER));

    return store_game_get(store, id);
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
        sql_query(store, "SELECT id FROM game WHERE due > 0 AND due <= ? ORDER BY due", INT(time));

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

GArray *store_games_ticking_in(Store *store, int64_t place)
{
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT id FROM game WHERE base IS NOT NULL AND status = ? AND "
                                  "turn_stage AND turn_place = ?",
                                  INT(GAME_RUNNING), INT(place));

    return rows_ids(&rows);
}

#define OPEN_PUZZLES_AS(side) \
    "SELECT id FROM game WHERE " side "_player = ?1 AND status = ?2 AND home = ?3" \
    " AND puzzle IS NOT NULL"

GArray *store_puzzles_open(Store *store, int64_t player, int64_t place)
{
    g_auto(Rows) rows = sql_query(store, OPEN_PUZZLES_AS("x") " UNION ALL " OPEN_PUZZLES_AS("o"),
                                  INT(player), INT(GAME_RUNNING), INT(place));

    return rows_ids(&rows);
}

gboolean store_rated_on_the_way(Store *store, const Record *records, int count, int plies)
{
    /* Only open games are due, so that index leaves out the finished ones. */
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT moves FROM game WHERE due > 0 AND level IS NULL"
                                  " AND NOT casual AND NOT private AND length(moves) >= ?",
                                  INT(plies));

    while (rows_next(&rows)) {
        const uint8_t *moves = sqlite3_column_blob(rows.statement, 0);
        int length = sqlite3_column_bytes(rows.statement, 0);
        for (int i = 0; i < count; i++) {
            if (record_passes_through(&records[i], moves, length))
                return TRUE;
        }
    }
    return FALSE;
}

gboolean store_games_any_open(Store *store)
{
    return sql_number(store, "SELECT 1 FROM game WHERE due > ?", INT(0)) != 0;
}

gboolean store_games_any_ticking(Store *store, const char *account)
{
    return sql_number(store,
                      "SELECT 1 FROM game CROSS JOIN place ON place.id = turn_place"
                      " WHERE base IS NOT NULL AND status = ? AND turn_stage AND account = ?",
                      INT(GAME_RUNNING), TEXT(account)) != 0;
}
