/* What happens to challenges and games when nobody acts: reminders, losses on time, and endings. */
#pragma once

#include "host/host.h"
#include "store/games.h"
#include "store/outbox.h"

/* Deals with those that were due by `time`, unless an answer that was sent before then may still
 * arrive. `current`, if not NULL, is a place that is known to have been read up to `time`. */
void expiry_run(Host *host, int64_t time, const Place *current);

/* The courier's call for a letter that starts a clock. */
void expiry_on_call(void *data, const Letter *letter);

/* Stops the live clocks of a room that the bot has dropped out of. An account's outage needs no
 * call: its uptime stops. */
void expiry_watch_places(Host *host);

/* Whether no move from before the deadline can still be on its way. If that is unknown, it will be
 * known soon. */
gboolean expiry_is_surely_late(Host *host, const Game *game, int64_t deadline);
