#include "host/club/timed_work.h"

#include "host/club/seeks.h"
#include "host/club/tournaments.h"
#include "host/club/votes.h"
#include "store/timers.h"

static void act_on(Core *core, Timer timer)
{
    store_timer_remove(core->store, timer.kind, timer.subject);
    switch (timer.kind) {
    case TIMER_TOURNAMENT:
        tournaments_advance(core, timer.subject);
        break;
    case TIMER_SEEK:
        seeks_expire(core, timer.subject);
        break;
    case TIMER_VOTE:
        votes_close(core, timer.subject);
        break;
    }
}

void timed_work_run(Core *core)
{
    int64_t now = core_now(core);

    if (now < core->next_timer)
        return;

    g_autoptr(GArray) timers = store_timers_due_by(core->store, now);
    for (guint i = 0; i < timers->len; i++)
        act_on(core, g_array_index(timers, Timer, i));

    int64_t next = store_timers_next(core->store);
    core->next_timer = next != 0 ? MAX(next, now + 1) : G_MAXINT64;
}
