#include "store/sql.h"

void sql_spoil(Store *store, const char *reason)
{
    if (store->failure == NULL)
        store->failure = g_strdup(reason);
}

static sqlite3_stmt *prepare(Store *store, const char *sql)
{
    sqlite3_stmt *statement = g_hash_table_lookup(store->statements, sql);

    if (statement == NULL && sqlite3_prepare_v3(store->db, sql, -1, SQLITE_PREPARE_PERSISTENT,
                                                &statement, NULL) == SQLITE_OK)
        g_hash_table_insert(store->statements, (gpointer)sql, statement);
    return statement;
}

static int bind_argument(sqlite3_stmt *statement, int index, const SqlArgument *argument)
{
    switch (argument->type) {
    case SQL_INTEGER:
        return sqlite3_bind_int64(statement, index, argument->number);
    case SQL_REAL:
        return sqlite3_bind_double(statement, index, *(const double *)argument->pointer);
    case SQL_TEXT:
        return sqlite3_bind_text(statement, index, argument->pointer, -1, SQLITE_STATIC);
    case SQL_BYTES:
        return sqlite3_bind_blob(statement, index, argument->pointer, (int)argument->number,
                                 SQLITE_STATIC);
    default:
        return sqlite3_bind_null(statement, index);
    }
}

Rows sql_query_with(Store *store, const char *sql, const SqlArgument *arguments)
{
    /* SQLite rolls back by itself when the disk is full; later writes must not then go through. */
    if (store->failure != NULL)
        return (Rows){store, NULL};

    sqlite3_stmt *statement = prepare(store, sql);
    gboolean bound = statement != NULL;
    for (int i = 0; bound && arguments[i].type != SQL_END; i++)
        bound = bind_argument(statement, i + 1, &arguments[i]) == SQLITE_OK;
    if (!bound)
        sql_spoil(store, sqlite3_errmsg(store->db));
    return (Rows){store, statement};
}

int64_t sql_number_with(Store *store, const char *sql, const SqlArgument *arguments)
{
    g_auto(Rows) rows = sql_query_with(store, sql, arguments);

    return rows_next(&rows) ? rows_number(&rows, 0) : 0;
}

void sql_run(Store *store, const char *sql)
{
    sql_number_with(store, sql, SQL_NO_ARGUMENTS);
}

static void begin(Store *store, gboolean light)
{
    /* The pragma acts when it is compiled, so it cannot be cached. */
    if (light != store->light &&
        sqlite3_exec(store->db, light ? "PRAGMA synchronous = NORMAL" : "PRAGMA synchronous = FULL",
                     NULL, NULL, NULL) != SQLITE_OK)
        sql_spoil(store, sqlite3_errmsg(store->db));
    else
        store->light = light;
    store->in_transaction = TRUE;
    sql_run(store, "BEGIN IMMEDIATE");
}

void store_begin_light(Store *store)
{
    if (!store->in_transaction)
        begin(store, TRUE);
}

int64_t sql_write_with(Store *store, const char *sql, const SqlArgument *arguments)
{
    if (!store->in_transaction)
        begin(store, FALSE);
    sql_number_with(store, sql, arguments);
    return sqlite3_last_insert_rowid(store->db);
}

gboolean store_is_dirty(const Store *store)
{
    return store->in_transaction || store->failure != NULL;
}

gboolean rows_next(Rows *rows)
{
    if (rows->store->failure != NULL)
        return FALSE;

    int status = sqlite3_step(rows->statement);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        sql_spoil(rows->store, sqlite3_errmsg(rows->store->db));
    return status == SQLITE_ROW;
}

int64_t rows_number(const Rows *rows, int column)
{
    return sqlite3_column_int64(rows->statement, column);
}

double rows_real(const Rows *rows, int column)
{
    return sqlite3_column_double(rows->statement, column);
}

GBytes *rows_bytes(const Rows *rows, int column)
{
    const void *bytes = sqlite3_column_blob(rows->statement, column);

    return bytes != NULL ? g_bytes_new(bytes, (gsize)sqlite3_column_bytes(rows->statement, column))
                         : NULL;
}

char *rows_text(const Rows *rows, int column)
{
    return g_strdup((const char *)sqlite3_column_text(rows->statement, column));
}

gboolean rows_is_text(const Rows *rows, int column)
{
    int type = sqlite3_column_type(rows->statement, column);

    if (type != SQLITE_TEXT)
        return type == SQLITE_NULL;

    const char *text = (const char *)sqlite3_column_text(rows->statement, column);
    return g_utf8_validate(text, sqlite3_column_bytes(rows->statement, column), NULL);
}

GArray *rows_ids(Rows *rows)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(int64_t));

    while (rows_next(rows)) {
        int64_t id = rows_number(rows, 0);
        g_array_append_val(ids, id);
    }
    return ids;
}

void rows_clear(Rows *rows)
{
    sqlite3_reset(rows->statement);
}
