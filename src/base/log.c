#include "base/log.h"

#include <stdint.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

enum {
    LINE_CHARACTERS_MAX = 1000
};

/* Like standard error itself, this belongs to the whole process. */
static gboolean shows_times;

/* systemd names the journal's stream in a variable, which a child with another stream inherits. */
static gboolean goes_to_journal(void)
{
    struct stat status;

    if (fstat(STDERR_FILENO, &status) != 0)
        return FALSE;

    g_autofree char *own =
        g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    return g_strcmp0(g_getenv("JOURNAL_STREAM"), own) == 0;
}

void log_show_times(void)
{
    shows_times = !goes_to_journal();
}

G_GNUC_PRINTF(2, 0)
static void write_line(const char *level, const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *line = text_line(message, LINE_CHARACTERS_MAX);
    g_autoptr(GDateTime) now = shows_times ? g_date_time_new_now_utc() : NULL;
    g_autofree char *time = now != NULL ? g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ ") : NULL;

    fprintf(stderr, "%sutttd: %s%s\n", time != NULL ? time : "", level, line);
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
