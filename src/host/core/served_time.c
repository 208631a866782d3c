#include "host/core/served_time.h"

#include <string.h>

#include "store/accounts.h"
#include "store/games.h"

typedef struct {
    Chat *chat;
    int64_t total; /* The time served before the account last came online. */
    int64_t since; /* When it last came online; 0 while it is offline. */
    int64_t heard; /* When it last showed that it was online. */
} AccountClock;

struct ServedTime {
    Store *store;
    World *world;
    GArray *clocks;
    gboolean has_come_up;
};

ServedTime *served_time_new(Store *store, World *world)
{
    ServedTime *served = g_new(ServedTime, 1);

    *served = (ServedTime){store, world, g_array_new(FALSE, FALSE, sizeof(AccountClock)), FALSE};
    return served;
}

void served_time_free(ServedTime *served)
{
    g_array_unref(served->clocks);
    g_free(served);
}

/* Returns the clock's time. An account that has gone offline is credited only up to when it was
 * last heard from. */
static int64_t observe(ServedTime *served, AccountClock *clock)
{
    int64_t now = served->world->now(served->world);
    int64_t heard = chat_heard_until(clock->chat, NULL, now);

    if (heard != 0 && clock->since == 0) {
        clock->since = now;
        served->has_come_up = TRUE;
    } else if (heard == 0 && clock->since != 0) {
        clock->total += MAX(clock->heard - clock->since, 0);
        clock->since = 0;
    }
    clock->heard = heard;
    return clock->total + (clock->since != 0 ? MAX(now - clock->since, 0) : 0);
}

static AccountClock *clock_at(const ServedTime *served, guint index)
{
    return &g_array_index(served->clocks, AccountClock, index);
}

void served_time_attach(ServedTime *served, Chat *chat)
{
    AccountClock clock = {.chat = chat,
                          .total = store_account_uptime(served->store, chat->account)};

    observe(served, &clock);
    g_array_append_val(served->clocks, clock);
}

gboolean served_time_observe(ServedTime *served)
{
    for (guint i = 0; i < served->clocks->len; i++)
        observe(served, clock_at(served, i));

    gboolean news = served->has_come_up;
    served->has_come_up = FALSE;
    return news;
}

int64_t served_time_read(ServedTime *served, const char *account)
{
    for (guint i = 0; i < served->clocks->len; i++) {
        if (strcmp(clock_at(served, i)->chat->account, account) == 0)
            return observe(served, clock_at(served, i));
    }
    return store_account_uptime(served->store, account);
}

gboolean served_time_is_ticking(const ServedTime *served)
{
    for (guint i = 0; i < served->clocks->len; i++) {
        const AccountClock *clock = clock_at(served, i);
        if (clock->since != 0 && store_games_any_ticking(served->store, clock->chat->account))
            return TRUE;
    }
    return FALSE;
}

void served_time_save(ServedTime *served)
{
    for (guint i = 0; i < served->clocks->len; i++) {
        AccountClock *clock = clock_at(served, i);
        store_account_set_uptime(served->store, clock->chat->account, observe(served, clock));
    }
}
