/* The syntax of a config file, in the forms that people and their editors save it. */
#pragma once

#include <glib.h>

typedef struct {
    void (*section)(void *data, int line, const char *title);
    /* `value` is trimmed, and still has its quotes and any comment. */
    void (*entry)(void *data, int line, const char *key, const char *value);
    /* `line` is 0 for a fault of the whole file. The text never quotes the file. */
    void (*fault)(void *data, int line, const char *text);
} IniFileHandler;

void ini_file_read(const char *path, const IniFileHandler *handler, void *data);

/* The value without its quotes and comment, to be freed. In a `verbatim` value, only what follows
 * a closing quote can be a comment. */
char *ini_file_value(const char *value, gboolean verbatim);

/* Whether quotes show where the value ends. */
gboolean ini_file_is_quoted(const char *value);

/* The first # or ; in the text that follows a space of any kind, or NULL. In what ini_file_value()
 * has left of a value without quotes, it may have been meant to begin a comment. */
const char *ini_file_next_mark(const char *text);
