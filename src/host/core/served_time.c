#include "host/core/served_time.h"

#include <string.h>

#include "store/accounts.h"
#include "store/games.h"

typedef struct {
    Chat *chat;
    gboolean online;
    int64_t total;
    int64_t confirmed; /* What the total was when the account was last heard from. */
} AccountClock;

struct ServedTime {
    Store *store;
    World *world;
    GArray *clocks;
    int64_t counted; /* The monotonic time up to which the clocks have been brought. */
    gboolean expects_beats;
    gboolean paused;
    gboolean has_come_online;
};

ServedTime *served_time_new(Store *store, World *world)
{
    ServedTime *served = g_new(ServedTime, 1);

    *served = (ServedTime){.store = store,
                           .world = world,
                           .clocks = g_array_new(FALSE, FALSE, sizeof(AccountClock)),
                           .counted = world->monotonic(world)};
    return served;
}

void served_time_free(ServedTime *served)
{
    g_array_unref(served->clocks);
    g_free(served);
}

static AccountClock *clock_at(const ServedTime *served, guint index)
{
    return &g_array_index(served->clocks, AccountClock, index);
}

/* An account that has gone offline is credited only up to when it was last heard from. */
static void advance(ServedTime *served, AccountClock *clock, int64_t passed)
{
    int64_t now = served->world->now(served->world);
    int64_t heard = chat_heard_until(clock->chat, NULL, now);

    if (heard == 0) {
        clock->total = clock->confirmed;
    } else if (clock->online) {
        clock->total += passed;
        clock->confirmed = MAX(clock->confirmed, clock->total - MAX(now - heard, 0));
    } else {
        served->has_come_online = TRUE;
    }
    clock->online = heard != 0;
}

static void count(ServedTime *served)
{
    World *world = served->world;
    int64_t passed = world->monotonic(world) - served->counted;
    gboolean stalled = served->expects_beats && world->stall != 0 && passed >= world->stall;

    served->counted += passed;
    for (guint i = 0; i < served->clocks->len; i++)
        advance(served, clock_at(served, i), stalled || served->paused ? 0 : passed);
}

void served_time_attach(ServedTime *served, Chat *chat)
{
    int64_t total = store_account_uptime(served->store, chat->account);
    AccountClock clock = {.chat = chat, .total = total, .confirmed = total};

    g_array_append_val(served->clocks, clock);
    count(served);
}

gboolean served_time_observe(ServedTime *served)
{
    count(served);

    gboolean news = served->has_come_online;
    served->has_come_online = FALSE;
    return news;
}

void served_time_expect_beats(ServedTime *served, gboolean expected)
{
    count(served);
    served->expects_beats = expected;
}

void served_time_pause(ServedTime *served, gboolean paused)
{
    count(served);
    served->paused = paused;
}

int64_t served_time_read(ServedTime *served, const char *account)
{
    count(served);
    for (guint i = 0; i < served->clocks->len; i++) {
        if (strcmp(clock_at(served, i)->chat->account, account) == 0)
            return clock_at(served, i)->total;
    }
    return store_account_uptime(served->store, account);
}

gboolean served_time_is_ticking(const ServedTime *served)
{
    for (guint i = 0; i < served->clocks->len; i++) {
        const AccountClock *clock = clock_at(served, i);
        if (clock->online && store_games_any_ticking(served->store, clock->chat->account))
            return TRUE;
    }
    return FALSE;
}

void served_time_save(ServedTime *served)
{
    count(served);
    for (guint i = 0; i < served->clocks->len; i++)
        store_account_set_uptime(served->store, clock_at(served, i)->chat->account,
                                 clock_at(served, i)->total);
}
