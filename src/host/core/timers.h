/* Setting the stored timers. club/timed_work.c acts on those that are due. */
#pragma once

#include "host/core/core.h"
#include "store/timers.h"

/* A timer that is due at once is acted on before this turn's commit. */
static inline void timers_set(Core *core, TimerKind kind, int64_t subject, int64_t wait)
{
    Timer timer = {kind, subject, core_now(core) + wait};

    store_timer_set(core->store, timer);
    core->next_timer = MIN(core->next_timer, timer.due);
}
