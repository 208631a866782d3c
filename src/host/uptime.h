/* A clock for each account that runs only while players can reach the bot there.
 *
 * Turns are timed by it, so an outage costs nobody anything and needs no game to be changed. */
#pragma once

#include "host/courier.h"

typedef struct Uptime Uptime;

Uptime *uptime_new(Store *store, World *world);
void uptime_free(Uptime *uptime);

void uptime_attach(Uptime *uptime, Chat *chat);

/* Looks at which accounts are up. Returns whether one has come up. */
gboolean uptime_observe(Uptime *uptime);

/* It steps back when a link turns out to have been dead, and a little after a crash. */
int64_t uptime_read(Uptime *uptime, const char *account);

/* Whether a live clock is running on an account that is up. */
gboolean uptime_is_ticking(const Uptime *uptime);

void uptime_save(Uptime *uptime);
