/* What the host's own files share. Games are not kept here: each command reads them from the store,
 * so a rollback leaves nothing stale behind. */
#pragma once

#include "ai/pool.h"
#include "host/courier.h"
#include "host/host.h"
#include "host/throttle.h"
#include "host/uptime.h"

/* Older commands may have been pruned from the seen ones, and their moment has passed. */
#define COMMAND_AGE_MAX (14 * DAY)

struct Host {
    ChatSink sink; /* First, so that the sink's address is the host's. */
    Store *store;
    const Settings *settings;
    World *world;
    Courier *courier;
    Throttle *throttle;
    Uptime *uptime;
    AiPool *pool;
    GQueue departures;
    int64_t started;
    int64_t pruned;
    gboolean is_starting;
    gboolean bot_is_behind; /* Games may be waiting for a move that nobody is working on. */
    gboolean closing;       /* Its parts are being freed, so the chats' last words go unheard. */
    gboolean is_erasing;   /* A forgotten person's places may be waiting for their goodbye to go. */
    gboolean has_commands; /* In this turn. Lesser commits may go through on a full disk. */
    char *store_fault;     /* From a failed commit until a command has been stored. */
    unsigned beats;
    guint beat_source; /* While a live clock runs. */
    guint flush_source;
    guint receipt_source;
    guint tick_source;
};

static inline int64_t host_now(const Host *host)
{
    return host->world->now(host->world);
}

/* Makes sure that host_flush() follows this turn of the loop. */
void host_schedule_flush(Host *host);

/* A live clock may have begun to run. */
void host_keep_time(Host *host);
