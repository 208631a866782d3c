#include "store/acquaintances.h"

#include "store/sql.h"

enum {
    ACQUAINTANCES_READ = 200
};

void acquaintance_clear(Acquaintance *acquaintance)
{
    g_free(acquaintance->mark);
    g_free(acquaintance->room);
    g_free(acquaintance->label);
}

GArray *acquaintances_new(void)
{
    GArray *acquaintances = g_array_new(FALSE, FALSE, sizeof(Acquaintance));

    g_array_set_clear_func(acquaintances, (GDestroyNotify)acquaintance_clear);
    return acquaintances;
}

char *acquaintance_mark(const char *identity)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
}

char *store_player_marks(Store *store, int64_t player)
{
    g_auto(Rows) rows = sql_query(store, "SELECT key FROM identity WHERE player = ?", INT(player));
    GString *marks = g_string_new(NULL);

    while (rows_next(&rows)) {
        g_autofree char *identity = rows_text(&rows, 0);
        g_autofree char *mark = acquaintance_mark(identity);
        g_string_append_printf(marks, marks->len > 0 ? " %s" : "%s", mark);
    }
    return g_string_free(marks, FALSE);
}

void store_acquaintance_add(Store *store, int64_t player, const Acquaintance *sender,
                            int64_t shown_in, gboolean is_challenge, int64_t time)
{
    sql_write(store,
              "REPLACE INTO acquaintance (player, sender, mark, room, label, shown_in, "
              "is_challenge, time)"
              " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
              INT(player), INT(sender->player), TEXT(sender->mark), TEXT(sender->room),
              TEXT(sender->label), INT(shown_in), INT(is_challenge), INT(time));
}

GArray *store_acquaintances(Store *store, int64_t player, int64_t shown_in,
                            gboolean only_challenges)
{
    GArray *acquaintances = acquaintances_new();
    g_auto(Rows) rows =
        sql_query(store,
                  "SELECT sender, mark, room, label FROM acquaintance WHERE player = ?"
                  " AND ? IN (0, shown_in) AND is_challenge >= ? ORDER BY rowid DESC LIMIT ?",
                  INT(player), INT(shown_in), INT(only_challenges), INT(ACQUAINTANCES_READ));

    while (rows_next(&rows)) {
        Acquaintance acquaintance = {rows_number(&rows, 0), rows_text(&rows, 1),
                                     rows_text(&rows, 2), rows_text(&rows, 3)};
        g_array_append_val(acquaintances, acquaintance);
    }
    return acquaintances;
}

void store_nudge_add(Store *store, const Nudge *nudge, const char *identity)
{
    g_autofree char *mark = acquaintance_mark(identity);

    sql_write(store, "INSERT INTO nudge (player, sender, mark, kind, time) VALUES (?, ?, ?, ?, ?)",
              INT(nudge->player), INT(nudge->sender), TEXT(mark), INT(nudge->kind),
              INT(nudge->time));
}

NudgeCount store_nudges_before(Store *store, const Nudge *nudge, int64_t span)
{
    g_autofree char *marks = store_player_marks(store, nudge->sender);
    g_auto(Rows) rows = sql_query(store,
                                  "SELECT total(sender IS ? OR instr(?, mark)), count(*) FROM nudge"
                                  " WHERE player = ? AND kind = ? AND time > ? AND time <= ?",
                                  INT(nudge->sender), TEXT(marks), INT(nudge->player),
                                  INT(nudge->kind), INT(nudge->time - span), INT(nudge->time));

    return rows_next(&rows) ? (NudgeCount){(int)rows_number(&rows, 0), (int)rows_number(&rows, 1)}
                            : (NudgeCount){0};
}

void store_nudges_clear(Store *store, int64_t one, int64_t other)
{
    sql_write(store, "DELETE FROM nudge WHERE player IN (?1, ?2) AND sender IN (?1, ?2)", INT(one),
              INT(other));
}

void store_acquaintances_merge(Store *store, int64_t into, int64_t from)
{
    static const char *const steps[] = {
        "UPDATE OR REPLACE acquaintance SET player = ?1 WHERE player = ?2",
        "UPDATE acquaintance SET sender = ?1 WHERE sender = ?2",
        "DELETE FROM acquaintance WHERE player IN (?1, ?2) AND sender = player",
        "UPDATE nudge SET player = ?1 WHERE player = ?2",
        "UPDATE nudge SET sender = ?1 WHERE sender = ?2",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++)
        sql_write(store, steps[i], INT(into), INT(from));
}

void store_acquaintances_erase(Store *store, int64_t player)
{
    static const char *const steps[] = {
        "DELETE FROM acquaintance WHERE player = ?",
        "UPDATE OR REPLACE acquaintance SET sender = NULL, label = '' WHERE sender = ?",
        "DELETE FROM nudge WHERE player = ?",
        "UPDATE nudge SET sender = NULL WHERE sender = ?",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++)
        sql_write(store, steps[i], INT(player));
}

void store_acquaintances_prune(Store *store, int64_t before)
{
    sql_write(store, "DELETE FROM acquaintance WHERE time < ?", INT(before));
    sql_write(store, "DELETE FROM nudge WHERE time < ?", INT(before));
}
