/* The operator's log: one line for each event, on standard error. */
#pragma once

#include <glib.h>

/* Arguments may come from a network: they cannot break the line. Never pass a secret. */
void log_info(const char *format, ...) G_GNUC_PRINTF(1, 2);
void log_warning(const char *format, ...) G_GNUC_PRINTF(1, 2);
void log_error(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Whether a complaint differs from the last about the same thing, which it then replaces in `last`.
 */
gboolean log_is_news(char **last, const char *complaint);
