#include "base/backoff.h"

enum {
    RECONNECT_LEAST_MS = 1000,
    RECONNECT_MOST_MS = 60 * 1000,
    LASTING_FAULT_MS = 300 * 1000,
};

guint backoff_next(Backoff *backoff, guint least_ms, guint most_ms)
{
    guint64 doubled = 2 * (guint64)backoff->last_ms;

    backoff->last_ms = (guint)MIN(MAX(doubled, least_ms), most_ms);
    return backoff->last_ms;
}

void backoff_reset(Backoff *backoff)
{
    backoff->last_ms = 0;
}

guint backoff_reconnect(Backoff *backoff, World *world, gboolean was_steady, gboolean lasting)
{
    if (was_steady)
        backoff_reset(backoff);

    guint usual = backoff_next(backoff, RECONNECT_LEAST_MS, RECONNECT_MOST_MS);
    guint wait = lasting ? LASTING_FAULT_MS : usual;
    return wait - (guint)(world->random(world) % (wait / 2));
}
