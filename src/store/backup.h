/* Copying a database, whether or not a daemon holds it. */
#pragma once

#include <glib.h>

/* The copy is of one moment, is one file, and replaces an older one only once it is whole. */
gboolean store_backup(const char *path, const char *copy, GError **error);
