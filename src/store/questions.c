#include "store/questions.h"

#include "store/games.h"
#include "store/sql.h"

#define OPEN_PUZZLES_AS(side) \
    "SELECT id FROM game WHERE " side "_player = ?1 AND status = ?2 AND home = ?3" \
    " AND puzzle IS NOT NULL"

void question_free(Question *question)
{
    g_free(question->name);
    g_free(question->thread);
    g_free(question);
}

void store_question_add(Store *store, Question *question)
{
    question->id = sql_write(store,
                             "INSERT INTO question (kind, game, step, player, name, place, thread)"
                             " VALUES (?, ?, ?, ?, ?, ?, ?)",
                             INT(question->kind), INT(question->game), INT(question->step),
                             INT(question->player), TEXT(question->name), INT(question->place),
                             TEXT(question->thread));
}

Question *store_question_get(Store *store, int64_t id)
{
    g_auto(Rows) rows = sql_query(
        store, "SELECT kind, game, step, player, name, place, thread FROM question WHERE id = ?",
        INT(id));

    if (!rows_next(&rows))
        return NULL;

    Question *question = g_new(Question, 1);
    *question = (Question){.id = id,
                           .kind = (QuestionKind)rows_number(&rows, 0),
                           .game = rows_number(&rows, 1),
                           .step = (int)rows_number(&rows, 2),
                           .player = rows_number(&rows, 3),
                           .name = rows_text(&rows, 4),
                           .place = rows_number(&rows, 5),
                           .thread = rows_text(&rows, 6)};
    return question;
}

void store_question_remove(Store *store, int64_t id)
{
    sql_write(store, "DELETE FROM question WHERE id = ?", INT(id));
}

GArray *store_question_ids(Store *store)
{
    g_auto(Rows) rows =
        sql_query(store, "SELECT id FROM question WHERE id > ? ORDER BY id", INT(0));

    return rows_ids(&rows);
}

int64_t store_question_of(Store *store, QuestionKind kind, int64_t player)
{
    return sql_number(store, "SELECT id FROM question WHERE kind = ? AND player = ?", INT(kind),
                      INT(player));
}

int64_t store_questions_count(Store *store, QuestionKind kind)
{
    return sql_number(store, "SELECT count(*) FROM question WHERE kind = ?", INT(kind));
}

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
