/* How long to wait before trying again: each failure in a row doubles the wait. */
#pragma once

#include "base/world.h"

/* Starts as all zero. */
typedef struct {
    guint last_ms; /* The wait after the latest failure; 0 if there was none since the reset. */
} Backoff;

/* Counts a failure, and returns the milliseconds to wait: twice the last wait, but at least
 * `least_ms` and at most `most_ms`. */
guint backoff_next(Backoff *backoff, guint least_ms, guint most_ms);

/* After a success, so that the next failure gets the shortest wait. */
void backoff_reset(Backoff *backoff);

/* The milliseconds to wait before connecting to a server again: a second at first and a minute at
 * most, or five minutes for a `lasting` fault, which someone has to mend. Up to half of the wait is
 * taken off at random, so that the clients of a restarted server do not all return at once.
 *
 * Only a connection that `was_steady` resets the wait. Otherwise a server that lets the bot in and
 * soon throws it out would be tried every second. */
guint backoff_reconnect(Backoff *backoff, World *world, gboolean was_steady, gboolean lasting);
