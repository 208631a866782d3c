#include "store/outbox.h"

#include <inttypes.h>

#include "base/log.h"
#include "model/game.h"
#include "store/places.h"
#include "store/sql.h"

#define SELECT_MESSAGE \
    "SELECT outbox.id, place, token, game, step, heading, figure, text, monospace, state, " \
    "mention," \
    " created, thread, in_clear, is_notice, starts_clock, replaces, replaces_token, scene," \
    " other_mention, secret, opens_thread, buttons, speaker, standings" \
    " FROM outbox "
/* A notice is outdated by the next notice, and by the board of any later move. */
#define NOT_OUTDATED \
    " AND NOT EXISTS (SELECT 1 FROM outbox newer WHERE newer.place = outbox.place" \
    " AND newer.id > outbox.id AND newer.game = outbox.game" \
    " AND (newer.is_notice = outbox.is_notice OR (outbox.is_notice AND newer.step > " \
    "outbox.step)))"

static Message read_message(const Rows *rows)
{
    return (Message){
        .id = rows_number(rows, 0),
        .place = rows_number(rows, 1),
        .token = rows_text(rows, 2),
        .game = rows_number(rows, 3),
        .step = (int)rows_number(rows, 4),
        .heading = rows_text(rows, 5),
        .figure = rows_text(rows, 6),
        .text = rows_text(rows, 7),
        .monospace = rows_number(rows, 8) != 0,
        .state = rows_text(rows, 9),
        .mention = rows_text(rows, 10),
        .created = rows_number(rows, 11),
        .thread = rows_text(rows, 12),
        .in_clear = rows_number(rows, 13) != 0,
        .is_notice = rows_number(rows, 14) != 0,
        .starts_clock = rows_number(rows, 15) != 0,
        .replaces = rows_text(rows, 16),
        .replaces_token = rows_text(rows, 17),
        .drawing = rows_bytes(rows, 18),
        .other_mention = rows_text(rows, 19),
        .secret = rows_number(rows, 20) != 0,
        .opens_thread = rows_number(rows, 21) != 0,
        .buttons = (unsigned)rows_number(rows, 22),
        .speaker = rows_number(rows, 23),
        .standings = rows_text(rows, 24),
    };
}

static gboolean has_only_valid_text(const Rows *rows)
{
    for (int column = 0; column < sqlite3_column_count(rows->statement); column++) {
        if (sqlite3_column_type(rows->statement, column) == SQLITE_TEXT &&
            !rows_is_text(rows, column))
            return FALSE;
    }
    return TRUE;
}

/* A damaged message could cost the bot its connection each time it was sent. So it is passed over,
 * until it is outdated or too old. */
static gboolean read_sound_message(const Rows *rows, Message *message)
{
    gboolean is_valid = has_only_valid_text(rows);

    *message = read_message(rows);
    if (is_valid && message_is_sound(message))
        return TRUE;
    if (g_hash_table_add(rows->store->damaged_messages, g_memdup2(&message->id, sizeof(int64_t))))
        log_warning("row %" PRId64 " of the outbox is damaged, and will not be sent", message->id);
    message_clear(message);
    return FALSE;
}

static gboolean next_message(Rows *rows, Message *message)
{
    while (rows_next(rows)) {
        if (read_sound_message(rows, message))
            return TRUE;
    }
    return FALSE;
}

void store_outbox_read_all(Store *store)
{
    g_auto(Rows) rows = sql_query_with(store, SELECT_MESSAGE, SQL_NO_ARGUMENTS);

    for (Message message; next_message(&rows, &message);)
        message_clear(&message);
}

void store_outbox_add(Store *store, const Message *message)
{
    gsize size = 0;
    const void *drawing =
        message->drawing != NULL ? g_bytes_get_data(message->drawing, &size) : NULL;

    sql_write(store,
              "INSERT INTO outbox (id, place, token, game, step, heading, figure, text, monospace,"
              " state, mention, created, thread, in_clear, is_notice, starts_clock, replaces,"
              " replaces_token, scene, speaker, other_mention, secret, opens_thread, buttons,"
              " asked_board, about, question, standings, signs_up)"
              " VALUES (?, ?, ?, ?, ?, "
              "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
              INT(message->id), INT(message->place), TEXT(message->token), OPTIONAL(message->game),
              INT(message->step), TEXT(message->heading), TEXT(message->figure),
              TEXT(message->text), INT(message->monospace), TEXT(message->state),
              TEXT(message->mention), INT(message->created), TEXT(message->thread),
              INT(message->in_clear), INT(message->is_notice), INT(message->starts_clock),
              TEXT(message->replaces), TEXT(message->replaces_token), BYTES(drawing, (int64_t)size),
              OPTIONAL(message->speaker), TEXT(message->other_mention), INT(message->secret),
              INT(message->opens_thread), INT(message->buttons),
              OPTIONAL(message->asks_cell ? message->asked_board + 1 : 0), OPTIONAL(message->about),
              OPTIONAL(message->question), TEXT(message->standings), OPTIONAL(message->signs_up));
}

int64_t store_outbox_last_id(Store *store)
{
    /* Only damage makes an id so large, and those after it could overflow. */
    return sql_number(store, "SELECT max(id) FROM outbox WHERE id BETWEEN 0 AND ?",
                      INT(G_MAXINT64 / 2));
}

int store_outbox_count_words(Store *store, int64_t place)
{
    return (int)sql_number(
        store, "SELECT count(*) FROM outbox WHERE place = ? AND coalesce(game, speaker) IS NULL",
        INT(place));
}

gboolean store_outbox_has_game(Store *store, int64_t place, int64_t game)
{
    return sql_number(store, "SELECT 1 FROM outbox WHERE place = ? AND game = ?", INT(place),
                      INT(game)) != 0;
}

GArray *store_outbox_places(Store *store, const char *account)
{
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT place FROM outbox CROSS JOIN place ON place.id = place"
                                  " WHERE account = ? GROUP BY place ORDER BY min(outbox.id)",
                                  TEXT(account));

    return rows_ids(&rows);
}

gboolean store_outbox_next_for_place(Store *store, int64_t place, int64_t after, Message *message)
{
    g_auto(Rows) rows =
        sql_query(store, SELECT_MESSAGE "WHERE place = ? AND id > ?" NOT_OUTDATED " ORDER BY id",
                  INT(place), INT(after));

    return next_message(&rows, message);
}

/* Of the other messages that notify one person, only the newest is urgent, so that nobody can crowd
 * out the boards. */
#define IS_URGENT \
    "(game IS NOT NULL OR (mention IS NOT NULL AND NOT EXISTS (SELECT 1 FROM outbox newer" \
    " WHERE newer.place = outbox.place AND newer.id > outbox.id AND newer.game IS NULL" \
    " AND newer.mention = outbox.mention)))"

/* A board keeps the place in the queue of the one that it has outdated. Otherwise a player could
 * put off their own board, and so their clock, by asking for it again and again. */
gboolean store_outbox_next_urgent(Store *store, int64_t place, Message *message)
{
    g_auto(Rows) rows = sql_query(
        store,
        SELECT_MESSAGE
        "WHERE place = ? AND " IS_URGENT NOT_OUTDATED
        " ORDER BY coalesce((SELECT min(id) FROM outbox older WHERE older.place = outbox.place"
        " AND older.game = outbox.game), id), id",
        INT(place));

    return next_message(&rows, message);
}

gboolean store_outbox_next_ordinary(Store *store, int64_t place, Message *message)
{
    g_auto(Rows) rows =
        sql_query(store,
                  SELECT_MESSAGE "WHERE id = (SELECT id FROM outbox WHERE place = ?" NOT_OUTDATED
                                 " ORDER BY id LIMIT 1) AND NOT " IS_URGENT,
                  INT(place));

    return next_message(&rows, message);
}

gboolean store_outbox_find_thread_opener(Store *store, const Message *message, Message *opener)
{
    g_auto(Rows) rows =
        sql_query(store, SELECT_MESSAGE "WHERE place = ? AND opens_thread AND token = ?",
                  INT(message->place), TEXT(message->thread));

    return next_message(&rows, opener);
}

void store_outbox_name_thread(Store *store, int64_t id, const char *token, const char *thread)
{
    int64_t place =
        sql_number(store, "SELECT place FROM outbox WHERE id = ? AND token = ? AND opens_thread",
                   INT(id), TEXT(token));

    if (place == 0)
        return;
    sql_write(store, "UPDATE outbox SET thread = ? WHERE place = ? AND thread = ?", TEXT(thread),
              INT(place), TEXT(token));
    sql_write(store, "UPDATE follow SET thread = ? WHERE place = ? AND thread = ?", TEXT(thread),
              INT(place), TEXT(token));
}

Place *store_outbox_next_for_account(Store *store, const char *account, int64_t after,
                                     Message *message)
{
    g_auto(Rows) rows = sql_query(store, SELECT_MESSAGE "WHERE id > ? ORDER BY id", INT(after));

    while (rows_next(&rows)) {
        g_autoptr(Place) place = store_place_get(store, rows_number(&rows, 1));
        if (place != NULL && g_str_equal(place->account, account) &&
            read_sound_message(&rows, message))
            return g_steal_pointer(&place);
    }
    return NULL;
}

Message store_outbox_remove(Store *store, int64_t id, const char *token)
{
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT place, game, step, starts_clock, is_notice, created"
                                  " FROM outbox WHERE id = ? AND token = ?",
                                  INT(id), TEXT(token));
    if (!rows_next(&rows))
        return (Message){0};

    Message gone = {.place = rows_number(&rows, 0),
                    .game = rows_number(&rows, 1),
                    .step = (int)rows_number(&rows, 2),
                    .starts_clock = rows_number(&rows, 3) != 0,
                    .is_notice = rows_number(&rows, 4) != 0,
                    .created = rows_number(&rows, 5)};
    rows_clear(&rows);
    sql_write(store,
              "DELETE FROM outbox WHERE place = ?1 AND id <= ?2"
              " AND (id = ?2 OR (game = ?3 AND (is_notice = ?4 OR (is_notice AND step < ?5))))",
              INT(gone.place), INT(id), INT(gone.game), INT(gone.is_notice), INT(gone.step));
    return gone;
}

gboolean store_outbox_get(Store *store, int64_t id, Message *message)
{
    g_auto(Rows) rows = sql_query(store, SELECT_MESSAGE "WHERE id = ?" NOT_OUTDATED, INT(id));

    return next_message(&rows, message);
}

void store_outbox_drop(Store *store, int64_t id)
{
    sql_write(store, "DELETE FROM outbox WHERE id = ?", INT(id));
}

int64_t store_outbox_latest_time(Store *store, int64_t place)
{
    return sql_number(store, "SELECT max(created) FROM outbox WHERE place = ?", INT(place));
}

void store_outbox_remove_all(Store *store, int64_t place)
{
    sql_write(store, "DELETE FROM outbox WHERE place = ?", INT(place));
}

/* An edit is known by its own id, and the message that it changed now shows its board too. */
void store_outbox_note_shown(Store *store, int64_t id, const char *token, const char *chat_id,
                             gboolean is_main, int64_t time)
{
    sql_write(store,
              "INSERT OR IGNORE INTO shown (game, step, place, message, token, time, asked_board)"
              " SELECT game, step, place, ?1, iif(?2 AND NOT is_notice AND replaces IS NULL, "
              "token, NULL),"
              "  ?3, asked_board FROM outbox WHERE id = ?4 AND token = ?5 AND game IS NOT NULL"
              " UNION ALL SELECT game, step, place, replaces, NULL, ?3, NULL FROM outbox"
              "  WHERE id = ?4 AND token = ?5 AND replaces IS NOT NULL",
              TEXT(chat_id), INT(is_main), INT(time), INT(id), TEXT(token));
}

void store_shown_find_replaced(Store *store, int64_t place, Message *message)
{
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT message, token FROM shown WHERE place = ? AND game = ?"
                                  " AND token IS NOT NULL ORDER BY step DESC, time DESC",
                                  INT(place), INT(message->game));

    if (rows_next(&rows)) {
        message->replaces = rows_text(&rows, 0);
        message->replaces_token = rows_text(&rows, 1);
    }
}

gboolean store_shown_find(Store *store, int64_t place, const char *chat_id, int64_t *game,
                          int *step)
{
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT game, step FROM shown WHERE place = ? AND message = ?"
                                  " ORDER BY game DESC, step DESC",
                                  INT(place), TEXT(chat_id));

    if (!rows_next(&rows))
        return FALSE;
    *game = rows_number(&rows, 0);
    *step = (int)rows_number(&rows, 1);
    return TRUE;
}

int store_shown_asked_board(Store *store, int64_t place, const char *chat_id)
{
    int64_t counted_from_1 =
        sql_number(store, "SELECT asked_board FROM shown WHERE place = ? AND message = ?",
                   INT(place), TEXT(chat_id));

    return counted_from_1 != 0 ? (int)counted_from_1 - 1 : ANY_BOARD;
}

void store_shown_backdate(Store *store, const char *account, const char *address,
                          const char *chat_id, int64_t time)
{
    sql_write(store,
              "UPDATE shown SET time = ?1 WHERE time > ?1 AND message = ?2"
              " AND (place, game, step) IN (SELECT place.id, game.id, game.step FROM place"
              "  CROSS JOIN follow ON follow.place = place.id AND follow.status = ?3"
              "  CROSS JOIN game ON game.id = follow.game WHERE account = ?4 AND address = ?5)",
              INT(time), TEXT(chat_id), INT(GAME_RUNNING), TEXT(account), TEXT(address));
}

int64_t store_shown_time(Store *store, int64_t place, int64_t game, int step)
{
    return sql_number(store,
                      "SELECT min(time) FROM shown WHERE place = ? AND game = ? AND step = ?",
                      INT(place), INT(game), INT(step));
}

void store_outbox_prune(Store *store, int64_t before)
{
    sql_write(store, "DELETE FROM outbox WHERE created < ?", INT(before));
    sql_write(store,
              "DELETE FROM shown WHERE time < ?"
              " AND (SELECT status FROM game WHERE id = shown.game) = ?",
              INT(before), INT(GAME_OVER));
}
