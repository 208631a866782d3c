/* Who has been told that the bot could not read their message. */
#pragma once

#include <stdint.h>

#include "store/store.h"

/* When that was, or 0. */
int64_t store_told_time(Store *store, int64_t place, const char *sender);
void store_told_add(Store *store, int64_t place, const char *sender, int64_t time);
void store_told_remove(Store *store, int64_t place, const char *sender);
void store_told_prune(Store *store, int64_t before);
