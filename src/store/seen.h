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
    gboolean took_effect;
    int64_t time;
} Seen;

gboolean store_seen_has(Store *store, int64_t place, const char *message);
void store_seen_add(Store *store, const Seen *seen);

/* Looks at the message that `edit` corrects, and at its earlier corrections. Sets `took_effect` if
 * any of them did, and moves `time` back to the first. */
void store_seen_trace_edit(Store *store, Seen *edit);

/* From now on, what any identity of the player has sent counts as sent by `identity`. */
void store_seen_reassign(Store *store, int64_t player, const char *identity);

void store_seen_prune(Store *store, int64_t before);
