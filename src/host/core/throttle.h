/* Keeps one person from filling a room with the bot's replies. */
#pragma once

#include "host/core/core.h"

typedef enum {
    THROTTLE_PASS,
    THROTTLE_WARN, /* Over the limit, and not told so within the last minute. */
    THROTTLE_DROP,
} ThrottleVerdict;

Throttle *throttle_new(void);
void throttle_free(Throttle *throttle);

/* Counts a person's command. A whole minute's commands may come at once. A `per_minute` of 0 is no
 * limit. */
ThrottleVerdict throttle_command(Throttle *throttle, const char *who, int per_minute, int64_t now);

/* Counts one more of `what`, unless that would pass a limit of its own. */
gboolean throttle_take(Throttle *throttle, const char *what, int per_minute, int64_t now);

/* Whether `what` comes up for the first time in a minute. */
gboolean throttle_once_a_minute(Throttle *throttle, const char *what, int64_t now);

/* Forgets those who have been quiet for a minute. */
void throttle_prune(Throttle *throttle, int64_t now);
