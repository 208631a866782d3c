/* A world whose clock moves only when told to, and drives GLib's timeouts in place of the real one.
 */
#pragma once

#include "base/world.h"

/* The same world each time. */
World *timers_start(void);
/* Requires that no timer is left. */
void timers_stop(void);

/* Moves the clock on, and runs the main loop until it has nothing to do. */
void timers_wait(int64_t time);
