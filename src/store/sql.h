/* Cached statements with bound arguments. For the store's own files only. */
#pragma once

#include <sqlite3.h>
#include <stdint.h>

#include "store/changes.h"
#include "store/file.h"
#include "store/store.h"

typedef struct Sweeper Sweeper;

struct Store {
    sqlite3 *db;
    StoreFile *file;        /* NULL in memory, and during a check. */
    Sweeper *sweeper;       /* The same. */
    GHashTable *statements; /* By the address of their SQL, which is always a literal. */
    char *failure;
    gboolean in_transaction;
    gboolean light;      /* The connection's present setting. */
    gboolean has_failed; /* Some commit has. */

    /* The ids of the rows that were found to be damaged, as sets of int64_t. */
    GHashTable *damaged_games;
    GHashTable *damaged_messages;

    StoreChanges *changes; /* NULL unless they are tracked. */
};

/* Makes this transaction fail, unless it has already. */
void sql_spoil(Store *store, const char *reason);

typedef struct {
    enum {
        SQL_END,
        SQL_NULL,
        SQL_INTEGER,
        SQL_REAL,
        SQL_TEXT,
        SQL_BYTES,
    } type;
    int64_t number;
    const void *pointer;
} SqlArgument;

#define INT(value) \
    { \
        SQL_INTEGER, (int64_t)(value), NULL \
    }
#define OPTIONAL(value) \
    { \
        (value) != 0 ? SQL_INTEGER : SQL_NULL, (value), NULL \
    }
#define REAL(value) \
    { \
        SQL_REAL, 0, &(double) \
        { \
            value \
        } \
    }
#define TEXT(value) \
    { \
        SQL_TEXT, 0, (value) \
    }
#define BYTES(value, length) \
    { \
        SQL_BYTES, (length), (value) \
    }
#define OPTIONAL_BYTES(value, length) \
    { \
        (length) != 0 ? SQL_BYTES : SQL_NULL, (length), (value) \
    }
#define SQL_ARGUMENTS(...) ((const SqlArgument[]){__VA_ARGS__, {SQL_END, 0, NULL}})
#define SQL_NO_ARGUMENTS (&(const SqlArgument){SQL_END, 0, NULL})

/* A query in progress. Declare it with g_auto. */
typedef struct {
    Store *store;
    sqlite3_stmt *statement;
} Rows;

Rows sql_query_with(Store *store, const char *sql, const SqlArgument *arguments);
int64_t sql_number_with(Store *store, const char *sql, const SqlArgument *arguments);
int64_t sql_write_with(Store *store, const char *sql, const SqlArgument *arguments);

#define sql_query(store, sql, ...) sql_query_with(store, sql, SQL_ARGUMENTS(__VA_ARGS__))
/* The first column of the first row, or 0. */
#define sql_number(store, sql, ...) sql_number_with(store, sql, SQL_ARGUMENTS(__VA_ARGS__))
/* Returns the id of the last row that was inserted. */
#define sql_write(store, sql, ...) sql_write_with(store, sql, SQL_ARGUMENTS(__VA_ARGS__))

/* Runs a statement that has no arguments, without beginning a transaction. */
void sql_run(Store *store, const char *sql);

gboolean rows_next(Rows *rows);
int64_t rows_number(const Rows *rows, int column);
double rows_real(const Rows *rows, int column);
/* Each is a copy, or NULL. */
GBytes *rows_bytes(const Rows *rows, int column);
char *rows_text(const Rows *rows, int column);
/* Whether the column is NULL or valid UTF-8. Ask before reading it, which may convert it. */
gboolean rows_is_text(const Rows *rows, int column);
/* The first column of all remaining rows, as int64_t. */
GArray *rows_ids(Rows *rows);
void rows_clear(Rows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rows, rows_clear)
