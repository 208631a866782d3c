/* How much the database holds, for admins and metrics. */
#pragma once

#include <stdint.h>

#include "store/store.h"

typedef struct {
    int64_t games; /* Ever, challenges included. */
    int64_t open_games;
    int64_t players;
    int64_t bytes;
} Census;

Census store_census(Store *store);

/* The account's messages that have yet to be delivered. */
int64_t store_census_messages(Store *store, const char *account);
/* When the oldest of those was written, or 0. */
int64_t store_census_oldest_message(Store *store, const char *account);
