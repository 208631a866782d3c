/* The people whom an admin has told the bot to ignore. Labels match in any case. */
#pragma once

#include "store/store.h"

/* The label is the person's address, or else their name. */
void store_ignored_add(Store *store, const char *identity, const char *label);
/* Returns whether there was anyone. */
gboolean store_ignored_remove(Store *store, const char *label);

/* Itself, or another identity of its player. */
gboolean store_ignored_has_identity(Store *store, const char *identity);
gboolean store_ignored_has_label(Store *store, const char *label);

/* In order, to be freed. */
GStrv store_ignored_labels(Store *store, int limit);
