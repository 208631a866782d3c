/* Copying a database, whether or not a daemon holds it. */
#pragma once

#include <glib.h>

/* The copy is of one moment, is one file, and replaces an older one only once it is whole. It lacks
 * the accounts' state under keys that begin with one of `left_out`, which ends in NULL. */
gboolean store_backup(const char *path, const char *copy, const char *const *left_out,
                      GError **error);
