/* The operator's log: one line for each event, on standard error. */
#pragma once

#include <glib.h>

/* From now on each line begins with the time, unless it goes to the journal, which adds its own.
 * Call it before any thread is started. */
void log_show_times(void);

/* Arguments may come from a network: they cannot break the line. Never pass a secret. */
void log_info(const char *format, ...) G_GNUC_PRINTF(1, 2);
void log_warning(const char *format, ...) G_GNUC_PRINTF(1, 2);
void log_error(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Whether a complaint differs from the last about the same thing, which it then replaces in `last`.
 */
gboolean log_is_news(char **last, const char *complaint);
