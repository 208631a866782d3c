/* Examining a database without changing it, whether or not a daemon holds it. */
#pragma once

#include <glib.h>

/* Whether store_open() would accept the file once no daemon holds it, and every page is sound. It
 * may be absent. An older format is migrated in a temporary copy. Damaged open games and unsent
 * messages are named in the log, and do not make it fail. */
gboolean store_check(const char *path, GError **error);
