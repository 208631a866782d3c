#include "host/core/wall_clock.h"

#include "host/core/turn_time.h"
#include "store/upkeep.h"

/* A smaller step is left until several add up to this. */
#define STEP_MIN (2 * SECOND)

int64_t wall_clock_offset(World *world)
{
    return world->now(world) - world->monotonic(world);
}

void wall_clock_follow(Core *core)
{
    int64_t step = wall_clock_offset(core->world) - core->clock_offset;

    if (ABS(step) < STEP_MIN)
        return;
    core->clock_offset += step;
    core->next_timer = 0;
    store_times_shift(core->store, step, core_now(core), FIRST_MOVE_LIFE);
}
