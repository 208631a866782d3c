/* Holds what a store has cached against what its database holds. */
#pragma once

#include "store/store.h"

/* The first thing that differs, to be freed; or NULL. It leaves all that it can in the cache. */
char *cache_audit(Store *store);
