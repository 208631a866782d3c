/* The commands that have been handled, so that none is handled twice. */
#pragma once

#include <stdint.h>

#include "store/store.h"

typedef struct {
    int64_t place;
    const char *message;
    const char *sender; /* An identity, or NULL. */
    const char *handle;
    const char *edits;
    char *thread; /* These two are owned. */
    char *reply_to;
    gboolean took_effect;
    int64_t time;
} Seen;

void seen_clear(Seen *seen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Seen, seen_clear)

gboolean store_seen_has(Store *store, int64_t place, const char *message);
void store_seen_add(Store *store, const Seen *seen);

/* Looks at the message that `edit` corrects, and at its earlier corrections. Sets `took_effect` if
 * any of them did, moves `time` back to the first, and takes their thread and what they answer,
 * unless it has its own. */
void store_seen_trace_edit(Store *store, Seen *edit);

/* Whether a command that the sender gave in the place after that time has taken effect. */
gboolean store_seen_has_later(Store *store, int64_t place, const char *sender, int64_t time);

/* From now on, what any identity of the player has sent counts as sent by `identity`. */
void store_seen_reassign(Store *store, int64_t player, const char *identity);

/* The time of the place's latest command, or 0. */
int64_t store_seen_latest(Store *store, int64_t place);

void store_seen_prune(Store *store, int64_t before);
