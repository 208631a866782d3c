/* What every part of the host works with. No game is kept here: each command reads its games from
 * the store, so a rollback leaves nothing stale behind. */
#pragma once

#include "ai/pool.h"
#include "base/world.h"
#include "host/core/settings.h"
#include "store/store.h"

typedef struct Core Core;
typedef struct FailureNotices FailureNotices;
typedef struct KeptReviews KeptReviews;
typedef struct Outbox Outbox;
typedef struct Relays Relays;
typedef struct Scrolling Scrolling;
typedef struct ServedTime ServedTime;
typedef struct Throttle Throttle;

/* An older command is dropped: its moment has passed, and it may no longer be known as a repeat. */
#define COMMAND_AGE_MAX (14 * DAY)

struct Core {
    Store *store;
    const Settings *settings;
    World *world;
    int64_t started;      /* On the monotonic clock. */
    int64_t clock_offset; /* The wall_clock_offset() that the stored times go by. */

    GPtrArray *chats; /* One Chat for each of the bot's accounts. */
    ServedTime *served;
    Throttle *throttle;
    Scrolling *scrolling;
    Relays *relays;
    KeptReviews *reviews;
    Outbox *outbox;
    FailureNotices *failure_notices;
    AiPool *pool; /* Its jobs report back with the Core as their data. */

    /* Work that the lower layers leave for the main loop. */
    GArray *bot_turns;   /* The ids of games in which the bot has just come on turn. */
    int64_t next_timer;  /* No stored timer is due before this time. */
    GQueue leavings;     /* Rooms to leave; see club/leaving.h. */
    GQueue forgotten;    /* People erased in this turn; see club/forgetting.h. */
    gboolean is_erasing; /* A forgotten person's places wait for their last messages to go. */
    gboolean clock_has_started; /* A live clock has begun to run. */
    gboolean has_dropped_old;   /* The log has said that a command came too late. */

    /* Asks the main loop for a commit, after a change that no chat's event caused. */
    void (*wake)(Core *core);
};

static inline int64_t core_now(const Core *core)
{
    return core->world->now(core->world);
}
