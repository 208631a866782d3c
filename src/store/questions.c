#include "store/questions.h"

#include "store/sql.h"

void question_free(Question *question)
{
    g_free(question->name);
    g_free(question->identity);
    g_free(question->thread);
    g_free(question);
}

void store_question_add(Store *store, Question *question)
{
    question->id =
        sql_write(store,
                  "INSERT INTO question (kind, game, step, player, name, place, thread,"
                  " identity, private) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                  INT(question->kind), INT(question->game), INT(question->step),
                  INT(question->player), TEXT(question->name), INT(question->place),
                  TEXT(question->thread), TEXT(question->identity), INT(question->private));
}

Question *store_question_get(Store *store, int64_t id)
{
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT kind, game, step, player, name, place, thread, identity, "
                                  "private FROM question WHERE id = ?",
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
                           .thread = rows_text(&rows, 6),
                           .identity = rows_text(&rows, 7),
                           .private = rows_number(&rows, 8) != 0};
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
