#include "store/sessions.h"

#include "store/sql.h"

#define SELECT_SESSION \
    "SELECT session.rowid, kind, identity, name, used, player" \
    " FROM session CROSS JOIN identity ON key = session.identity "

void session_free(Session *session)
{
    g_free(session->identity);
    g_free(session->name);
    g_free(session);
}

static Session *next_session(Rows *rows)
{
    if (!rows_next(rows))
        return NULL;

    Session *session = g_new(Session, 1);
    *session = (Session){.id = rows_number(rows, 0),
                         .kind = (SessionKind)rows_number(rows, 1),
                         .identity = rows_text(rows, 2),
                         .name = rows_text(rows, 3),
                         .used = rows_number(rows, 4),
                         .player = rows_number(rows, 5)};
    return session;
}

void store_session_add(Store *store, const Session *session, const char *hash, int kept)
{
    sql_write(store,
              "INSERT INTO session (hash, kind, identity, name, used) VALUES (?, ?, ?, ?, ?)",
              TEXT(hash), INT(session->kind), TEXT(session->identity), TEXT(session->name),
              INT(session->used));
    sql_write(store,
              "DELETE FROM session WHERE rowid IN (SELECT rowid FROM session"
              " WHERE identity = ? AND +kind = ? ORDER BY used DESC, rowid DESC LIMIT -1 OFFSET ?)",
              TEXT(session->identity), INT(session->kind), INT(kept));
}

void store_session_touch(Store *store, int64_t id, int64_t time)
{
    sql_write(store, "UPDATE session SET used = ? WHERE rowid = ?", INT(time), INT(id));
}

void store_session_remove(Store *store, int64_t id)
{
    sql_write(store, "DELETE FROM session WHERE rowid = ?", INT(id));
}

Session *store_session_find(Store *store, const char *hash)
{
    g_auto(Rows) rows = sql_query(store, SELECT_SESSION "WHERE hash = ?", TEXT(hash));

    return next_session(&rows);
}

Session *store_session_longest_unused(Store *store, SessionKind kind)
{
    g_auto(Rows) rows = sql_query(store, SELECT_SESSION "WHERE kind = ? ORDER BY used", INT(kind));

    return next_session(&rows);
}

int64_t store_sessions_count(Store *store, SessionKind kind)
{
    return sql_number(store, "SELECT count(*) FROM session WHERE kind = ?", INT(kind));
}

void store_sessions_end(Store *store, int64_t player)
{
    sql_write(store,
              "DELETE FROM session WHERE identity IN (SELECT key FROM identity WHERE player = ?)",
              INT(player));
}

void store_sessions_prune(Store *store, SessionKind kind, int64_t unused_since)
{
    sql_write(store, "DELETE FROM session WHERE kind = ? AND used < ?", INT(kind),
              INT(unused_since));
}
