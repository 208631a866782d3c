#include "base/log.h"

#include <stdio.h>

#include "base/text.h"

enum {
    LINE_CHARACTERS_MAX = 1000
};

G_GNUC_PRINTF(2, 0)
static void write_line(const char *level, const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *line = text_line(message, LINE_CHARACTERS_MAX);

    fprintf(stderr, "utttd: %s%s\n", level, line);
}

void log_info(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    write_line("", format, arguments);
    va_end(arguments);
}

void log_warning(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    write_line("warning: ", format, arguments);
    va_end(arguments);
}

void log_error(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    write_line("error: ", format, arguments);
    va_end(arguments);
}

gboolean log_is_news(char **last, const char *complaint)
{
    if (g_strcmp0(*last, complaint) == 0)
        return FALSE;
    g_free(*last);
    *last = g_strdup(complaint);
    return TRUE;
}
