#include "store/talk.h"

#include "store/sql.h"

#define WAITING_TALK "FROM outbox WHERE place = ? AND speaker = coalesce(?, speaker)"

enum {
    LINES_KEPT = 50
};

int store_talk_count(Store *store, int64_t place, int64_t speaker)
{
    return (int)sql_number(store, "SELECT count(*) " WAITING_TALK, INT(place), OPTIONAL(speaker));
}

void store_talk_drop(Store *store, int64_t place, int64_t speaker)
{
    sql_write(store, "DELETE " WAITING_TALK, INT(place), OPTIONAL(speaker));
}

void store_talk_keep(Store *store, const TalkLine *line)
{
    sql_write(store,
              "INSERT INTO talk (game, speaker, name, text, is_masked, is_published, time)"
              " VALUES (?, ?, ?, ?, ?, ?, ?)",
              INT(line->game), INT(line->speaker), TEXT(line->name), TEXT(line->text),
              INT(line->is_masked), INT(line->is_published), INT(line->time));
    sql_write(store,
              "DELETE FROM talk WHERE id IN"
              " (SELECT id FROM talk WHERE game = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
              INT(line->game), INT(LINES_KEPT));
    store_note_change(store, line->game);
}

static void talk_line_clear(gpointer data)
{
    TalkLine *line = data;

    g_free(line->name);
    g_free(line->text);
}

GArray *store_talk_after(Store *store, int64_t game, int64_t id)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(TalkLine));
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT id, speaker, name, text, is_masked, is_published, time"
                                  " FROM talk WHERE game = ? AND id > ? ORDER BY id",
                                  INT(game), INT(id));

    g_array_set_clear_func(lines, talk_line_clear);
    while (rows_next(&rows)) {
        TalkLine line = {.id = rows_number(&rows, 0),
                         .game = game,
                         .speaker = rows_number(&rows, 1),
                         .name = rows_text(&rows, 2),
                         .text = rows_text(&rows, 3),
                         .is_masked = rows_number(&rows, 4) != 0,
                         .is_published = rows_number(&rows, 5) != 0,
                         .time = rows_number(&rows, 6)};
        g_array_append_val(lines, line);
    }
    return lines;
}

void store_talk_prune(Store *store, int64_t before)
{
    sql_write(store, "DELETE FROM talk WHERE time < ?", INT(before));
}
