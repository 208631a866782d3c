#include "chat/redial.h"

enum {
    SECONDS_MAX = 60,
    LASTING_SECONDS = 300,
};

guint redial_wait(Redial *redial, World *world, gboolean was_steady, gboolean lasting)
{
    redial->seconds = was_steady ? 1 : CLAMP(2 * redial->seconds, 1, SECONDS_MAX);

    /* Or all the clients of a restarted server would come back at once. */
    guint wait = 1000 * (lasting ? LASTING_SECONDS : redial->seconds);
    return wait - (guint)(world->random(world) % (wait / 2));
}
