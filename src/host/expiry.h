/* Ends the challenges and new games that have waited too long. */
#pragma once

#include "host/host.h"
#include "store/places.h"

/* Ends those that were due by `time`, unless an answer that was sent before then may still arrive.
 * `current`, if not NULL, is a place that is known to have been read up to `time`. */
void expiry_run(Host *host, int64_t time, const Place *current);
