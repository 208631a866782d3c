/* Notices when the wall clock has been set, and moves the stored times along with it. So a step of
 * the clock expires no challenge, puts off no deadline and prunes no message. */
#pragma once

#include "host/core/core.h"

/* How far the wall clock is ahead of the monotonic one. */
int64_t wall_clock_offset(World *world);

/* Call before comparing the present with a stored time, or storing one. */
void wall_clock_follow(Core *core);
