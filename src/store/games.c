#include "store/games.h"

#include <inttypes.h>

#include "base/log.h"
#include "model/game_fault.h"
#include "store/players.h"
#include "store/sql.h"

#define SEAT_COLUMNS(side) \
    side "_player, " side "_identity, " side "_label, " side "_place, " side "_left, " side \
         "_rating, " side "_gain, " side "_unsure"
#define OWN_COLUMNS \
    "home, private, casual, toss, challenger, level, code, opened, moves, puzzle, step, offer, " \
    "offerer, offered, spent_offers," \
    " base, increment, per_move, turn_place, turn_began, turn_stage, result, ending, rematch," \
    " created, updated, due, warned, capped, hinted, listed, page_key, kind, tournament," \
    " vote_window, origin, start, hint, hint_step, " SEAT_COLUMNS("x") ", " SEAT_COLUMNS("o")
#define SEAT_VALUES(seat) \
    OPTIONAL((seat).player), TEXT((seat).identity), TEXT((seat).label), OPTIONAL((seat).place), \
        OPTIONAL((seat).left), OPTIONAL((seat).rating), OPTIONAL((seat).gain), \
        OPTIONAL((seat).unsure)
#define FOLLOWED_GAMES "follow CROSS JOIN game ON game.id = follow.game "
#define IS_SOUND "NOT is_set_aside(game.id)"
#define IN_VIEW \
    "WHERE place = ? AND (? OR NOT private OR public OR ? IN (x_player, o_player)) AND " IS_SOUND
#define PLACE_EXISTS(column) "(" column " IS NULL OR " column " IN (SELECT id FROM place))"
/* Whether all that a game refers to is there. Its players are joined as x and o. */
#define HAS_ITS_ROWS \
    "x.id IS x_player AND o.id IS o_player AND home IN (SELECT id FROM place) AND " PLACE_EXISTS( \
        "x_place") " AND " PLACE_EXISTS("o_place") " AND " PLACE_EXISTS("turn_place")
#define VIEWER(viewer) INT((viewer).place), INT((viewer).in_private), INT((viewer).player)

/* Reads a row's columns in order. A value that its field cannot hold is read as 0 or NULL. */
typedef struct {
    const Rows *rows;
    int column;
    const char *bad_column; /* The name of the first that had such a value. */
} Cursor;

/* Moves on to the next column, and returns `is_good`. */
static gboolean pass(Cursor *at, gboolean is_good)
{
    if (!is_good && at->bad_column == NULL)
        at->bad_column = sqlite3_column_name(at->rows->statement, at->column);
    at->column++;
    return is_good;
}

static int64_t number_within(Cursor *at, int64_t least, int64_t most)
{
    int type = sqlite3_column_type(at->rows->statement, at->column);
    int64_t value = rows_number(at->rows, at->column);
    gboolean is_number = type == SQLITE_INTEGER || type == SQLITE_NULL;

    return pass(at, is_number && value >= least && value <= most) ? value : 0;
}

/* An id, a duration or a time. The limit is in the year 6429, and keeps sums from overflowing. */
static int64_t number(Cursor *at)
{
    const int64_t limit = INT64_C(1) << 47;

    return number_within(at, -limit, limit);
}

static int small_number(Cursor *at)
{
    return (int)number_within(at, 0, G_MAXINT / 2);
}

static gboolean flag(Cursor *at)
{
    return number_within(at, 0, 1) != 0;
}

static char *text(Cursor *at)
{
    return pass(at, rows_is_text(at->rows, at->column)) ? rows_text(at->rows, at->column - 1)
                                                        : NULL;
}

static Side side_of(Cursor *at)
{
    return flag(at) ? SIDE_O : SIDE_X;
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
    seat->unsure = flag(at);
}

static Record read_record(Cursor *at)
{
    const uint8_t *moves = sqlite3_column_blob(at->rows->statement, at->column);
    int count = sqlite3_column_bytes(at->rows->statement, at->column);
    Record record;

    pass(at, record_from(&record, moves, count));
    return record;
}

static void read_game(Cursor *at, Game *game)
{
    game->status = (GameStatus)small_number(at);
    game->home = number(at);
    game->private = flag(at);
    game->casual = flag(at);
    game->toss = flag(at);
    game->challenger = side_of(at);
    game->level = text(at);
    game->code = text(at);
    game->opened = (unsigned)small_number(at);
    game->record = read_record(at);
    game->puzzle = read_record(at);
    game->step = small_number(at);
    game->offer = (Offer)small_number(at);
    game->offerer = side_of(at);
    game->offered = number(at);
    game->spent_offers = (unsigned)small_number(at);
    game->clock.base = number(at);
    game->clock.increment = number(at);
    game->clock.per_move = number(at);
    game->turn.place = number(at);
    game->turn.began = number(at);
    game->turn.stage = (TurnStage)small_number(at);
    game->result = (Outcome)number_within(at, OUTCOME_OPEN, OUTCOME_DRAW);
    game->ending = (GameEnding)small_number(at);
    game->rematch = number(at);
    game->created = number(at);
    game->updated = number(at);
    game->due = number(at);
    game->warned = (unsigned)small_number(at);
    game->capped = (unsigned)small_number(at);
    game->hinted = (unsigned)small_number(at);
    game->listed = (unsigned)small_number(at);
    game->key = text(at);
    game->kind = (GameKind)small_number(at);
    game->tournament = number(at);
    game->vote_window = number(at);
    game->origin = number(at);
    game->start = small_number(at);
    game->hint = small_number(at);
    game->hint_step = small_number(at);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        read_seat(at, &game->seats[side]);
    /* A fault in a player's own row is not the game's. */
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        game->seats[side].chosen_name = rows_text(at->rows, at->column++);
        game->seats[side].practice = rows_number(at->rows, at->column++);
    }
}

/* The row is left as it is, for the operator to look at or mend. */
static Game *set_aside(Store *store, int64_t id, const char *what, const char *fault)
{
    if (g_hash_table_add(store->damaged_games, g_memdup2(&id, sizeof id)))
        log_warning("game #%" PRId64 " is damaged, and is set aside: %s%s", id, what, fault);
    return NULL;
}

Game *store_game_get(Store *store, int64_t id)
{
    g_auto(Rows) rows =
        sql_query(store,
                  "SELECT status, " OWN_COLUMNS
                  ", x.name, x.practice, o.name, o.practice, " HAS_ITS_ROWS " FROM game"
                  " LEFT JOIN player x ON x.id = x_player LEFT JOIN player o ON o.id = o_player"
                  " WHERE game.id = ?",
                  INT(id));

    if (!rows_next(&rows))
        return NULL;

    g_autoptr(Game) game = g_new0(Game, 1);
    Cursor at = {&rows, 0, NULL};
    game->id = id;
    read_game(&at, game);
    if (at.bad_column != NULL)
        return set_aside(store, id, "an impossible value in the column ", at.bad_column);

    const char *fault = flag(&at) ? game_fault(game) : "a player or a place of it does not exist";
    if (fault != NULL)
        return set_aside(store, id, "", fault);
    g_hash_table_remove(store->damaged_games, &id);
    return g_steal_pointer(&game);
}

gboolean store_game_is_set_aside(Store *store, int64_t id)
{
    return g_hash_table_contains(store->damaged_games, &id);
}

/* By the ids in the first column, up to `most` of them. A query with a limit must leave out the
 * games that are set aside: it is run again when it has met a new one, to fill the gap. */
static GPtrArray *first_games(Rows *rows, guint most)
{
    GPtrArray *games = g_ptr_array_new_with_free_func((GDestroyNotify)game_free);

    while (games->len < most && rows_next(rows)) {
        guint damaged = g_hash_table_size(rows->store->damaged_games);
        Game *game = store_game_get(rows->store, rows_number(rows, 0));

        if (game != NULL) {
            g_ptr_array_add(games, game);
        } else if (g_hash_table_size(rows->store->damaged_games) > damaged) {
            g_ptr_array_set_size(games, 0);
            sqlite3_reset(rows->statement);
        }
    }
    return games;
}

static GPtrArray *all_games(Rows *rows)
{
    return first_games(rows, G_MAXUINT);
}

/* Reads each game whose id is in the first column, and returns the first damaged one's id, or 0. */
static int64_t find_damaged(Rows *rows)
{
    int64_t first = 0;

    while (rows_next(rows)) {
        int64_t id = rows_number(rows, 0);
        /* Reading a damaged game is what sets it aside. */
        g_autoptr(Game) game G_GNUC_UNUSED = store_game_get(rows->store, id);
        if (first == 0 && store_game_is_set_aside(rows->store, id))
            first = id;
    }
    return first;
}

void store_games_read_open(Store *store)
{
    /* Any one of these columns may be the damaged one. */
    g_auto(Rows) rows =
        sql_query(store, "SELECT id FROM game WHERE status IS NOT ? OR due OR ending IS ?",
                  INT(GAME_OVER), INT(ENDING_NONE));

    find_damaged(&rows);
}

gboolean store_game_is_damaged(Store *store, int64_t id, Viewer viewer)
{
    g_auto(Rows) rows =
        sql_query(store,
                  "SELECT id FROM game WHERE id = ?4 AND (NOT private OR ?3 IN (x_player, o_player)"
                  " OR EXISTS (SELECT 1 FROM follow WHERE game = ?4 AND place = ?1"
                  "  AND (?2 OR public)))",
                  VIEWER(viewer), INT(id));

    return find_damaged(&rows) != 0;
}

int64_t store_game_damaged_of(Store *store, Viewer viewer)
{
    /* The game's own status and players may be what is damaged, so this goes by the place's copy of
     * the status, and by identities too. */
    g_auto(Rows) rows =
        sql_query(store,
                  "SELECT id FROM " FOLLOWED_GAMES "WHERE place = ?1 AND follow.status < ?3"
                  " AND (?2 IN (x_player, o_player) OR EXISTS (SELECT 1 FROM identity"
                  "  WHERE key IN (x_identity, o_identity) AND identity.player = ?2))"
                  " UNION SELECT id FROM game WHERE x_player = ?2 AND (status < ?3 OR status > ?3)"
                  " UNION SELECT id FROM game WHERE o_player = ?2 AND (status < ?3 OR status > ?3)"
                  " ORDER BY 1 DESC",
                  INT(viewer.place), INT(viewer.player), INT(GAME_OVER));

    return find_damaged(&rows);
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
        "REPLACE INTO game (id, status, ended, " OWN_COLUMNS ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?,"
        " ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,"
        " ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        OPTIONAL(game->id), INT(game->status), OPTIONAL(ended), INT(game->home), INT(game->private),
        INT(game->casual), INT(game->toss), INT(game->challenger), TEXT(game->level),
        TEXT(game->code), INT(game->opened), BYTES(game->record.moves, game->record.plies),
        OPTIONAL_BYTES(game->puzzle.moves, game->puzzle.plies), INT(game->step), INT(game->offer),
        INT(game->offerer), OPTIONAL(game->offered), INT(game->spent_offers),
        OPTIONAL(game->clock.base), OPTIONAL(game->clock.increment), OPTIONAL(game->clock.per_move),
        OPTIONAL(game->turn.place), INT(game->turn.began), INT(game->turn.stage), INT(game->result),
        INT(game->ending), OPTIONAL(game->rematch), INT(game->created), INT(game->updated),
        OPTIONAL(game->due), INT(game->warned), INT(game->capped), INT(game->hinted),
        INT(game->listed), TEXT(game->key), INT(game->kind), OPTIONAL(game->tournament),
        OPTIONAL(game->vote_window), OPTIONAL(game->origin), INT(game->start), INT(game->hint),
        INT(game->hint_step), SEAT_VALUES(game->seats[SIDE_X]), SEAT_VALUES(game->seats[SIDE_O]));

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

GPtrArray *store_games_published(Store *store, int limit)
{
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT id FROM game WHERE (listed = 3 OR opened = 3)"
                                  " AND status = ? AND puzzle IS NULL AND " IS_SOUND
                                  " ORDER BY updated DESC LIMIT ?",
                                  INT(GAME_RUNNING), INT(limit));

    return all_games(&rows);
}

GPtrArray *store_challenges_to_anyone(Store *store, int limit)
{
    g_auto(Rows) rows = sql_query(
        store,
        "SELECT game.id FROM game CROSS JOIN place ON place.id = home"
        " WHERE game.status = ?1 AND (x_player IS NULL OR o_player IS NULL) AND due > 0"
        " AND code IS NULL AND level IS NULL AND NOT direct AND place.listed != ?2 AND " IS_SOUND
        " ORDER BY game.id DESC LIMIT ?3",
        INT(GAME_CHALLENGE), INT(LISTED_NO), INT(limit));

    return all_games(&rows);
}

Game *store_game_together_in(Store *store, int64_t room)
{
    return store_game_get(store, sql_number(store,
                                            "SELECT game.id FROM " FOLLOWED_GAMES
                                            "WHERE place = ?1 AND follow.status = ?2"
                                            " AND home = ?1 AND kind = ?3 AND " IS_SOUND,
                                            INT(room), INT(GAME_RUNNING), INT(GAME_TOGETHER)));
}

#define FINISHED_AS(side) \
    "SELECT * FROM (SELECT id, ended FROM game WHERE " side "_player = ?1 AND status = ?2" \
    " AND x_player IS NOT o_player" \
    " AND " IS_SOUND \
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
    g_auto(Rows) rows =
        sql_query(store,
                  "SELECT game.id FROM " FOLLOWED_GAMES IN_VIEW
                  " AND follow.status = ? AND ended IS NOT NULL ORDER BY follow.game DESC",
                  VIEWER(viewer), INT(GAME_OVER));
    g_autoptr(GPtrArray) games = first_games(&rows, 1);

    return games->len > 0 ? g_ptr_array_steal_index(games, 0) : NULL;
}

int64_t store_games_count_in_place(Store *store, Viewer viewer)
{
    return sql_number(store,
                      "SELECT count(*) FROM " FOLLOWED_GAMES IN_VIEW " AND follow.status < ?",
                      VIEWER(viewer), INT(GAME_OVER));
}

GArray *store_games_due(Store *store, int64_t time)
{
    g_auto(Rows) rows = sql_query(
        store, "SELECT id FROM game WHERE due > 0 AND due <= ? AND " IS_SOUND " ORDER BY due",
        INT(time));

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
                                  " AND NOT casual AND NOT private AND length(moves) >= ?"
                                  " AND " IS_SOUND,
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

int64_t store_games_last_id(Store *store)
{
    return sql_number_with(store, "SELECT max(id) FROM game", SQL_NO_ARGUMENTS);
}

gboolean store_games_any_open(Store *store)
{
    return sql_number(store, "SELECT 1 FROM game WHERE due > ?", INT(0)) != 0;
}

gboolean store_games_any_ticking(Store *store, const char *account)
{
    return sql_number(store,
                      "SELECT 1 FROM game CROSS JOIN place ON place.id = turn_place"
                      " WHERE base IS NOT NULL AND status = ? AND turn_stage AND account = ?"
                      " AND " IS_SOUND,
                      INT(GAME_RUNNING), TEXT(account)) != 0;
}
