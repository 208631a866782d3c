/* What each network account keeps for itself, as keys and values. */
#pragma once

#include <stdint.h>

#include "store/store.h"

/* The value, to be freed, or NULL. */
char *store_account_get(Store *store, const char *account, const char *key);

/* A NULL value removes the key. */
void store_account_put(Store *store, const char *account, const char *key, const char *value);

/* The rest of each key that begins with `prefix`, in order, to be freed. */
GStrv store_account_list(Store *store, const char *account, const char *prefix);

/* For how long the account has been within players' reach, in all. */
int64_t store_account_uptime(Store *store, const char *account);
void store_account_set_uptime(Store *store, const char *account, int64_t served);
