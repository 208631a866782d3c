/* How long a network waits before it connects again. */
#pragma once

#include "base/world.h"

/* It begins as all zero. */
typedef struct {
    guint seconds;
} Redial;

/* The milliseconds to wait after a failure. The wait doubles each time, and starts again only
 * after a connection that `was_steady`: a server that lets the bot in and soon throws it out must
 * not be hammered. A `lasting` fault waits for someone to mend it. */
guint redial_wait(Redial *redial, World *world, gboolean was_steady, gboolean lasting);
