/* Served time: a clock for each account that runs only while the bot could take a move there. It
 * stands still while the account is offline, the process is stopped, or the database fails.
 *
 * Turns are timed by it, so such trouble costs nobody any time and needs no change to any game. It
 * is counted on the monotonic clock. */
#pragma once

#include "chat/chat.h"
#include "host/core/core.h"

ServedTime *served_time_new(Store *store, World *world);
void served_time_free(ServedTime *served);

/* Starts the chat's clock from where the store has it. */
void served_time_attach(ServedTime *served, Chat *chat);

/* Looks at which accounts are online. Returns whether one has come online since the last call. */
gboolean served_time_observe(ServedTime *served);

/* While `expected`, the caller observes several times a second. A longer gap then shows that the
 * process was stopped, and is not counted. */
void served_time_expect_beats(ServedTime *served, gboolean expected);

/* Stops the clocks of all accounts, or lets them run again. */
void served_time_pause(ServedTime *served, gboolean paused);

/* The time steps back when a link turns out to have been dead, and a little after a crash. */
int64_t served_time_read(ServedTime *served, const char *account);

/* Whether a game's live clock is running on an account that is online. */
gboolean served_time_is_ticking(const ServedTime *served);

void served_time_save(ServedTime *served);
