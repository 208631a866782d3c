/* Limits an account's picture uploads: only so many at once, and none for a while after one fails.
 */
#pragma once

#include "base/backoff.h"

#define UPLOAD_NAME "board.png"
#define UPLOAD_TYPE "image/png"
#define UPLOAD_ENCRYPTED_TYPE "application/octet-stream"

enum {
    /* The time-out. It is short because a player is waiting for the board. */
    UPLOAD_SECONDS = 10
};

/* Starts as all zero. */
typedef struct {
    int under_way;
    Backoff backoff;
    int64_t rests_until;
} UploadLimit;

/* Whether an upload may start now. If so, it is counted as under way. Here and below, `now` is on a
 * monotonic clock. */
gboolean upload_limit_begin(UploadLimit *limit, int64_t now);
/* Must be called once for each upload that began, however it ended. */
void upload_limit_end(UploadLimit *limit);

void upload_limit_note_success(UploadLimit *limit);
/* Logs only the first of a run of failures. `title` is the account's. */
void upload_limit_note_failure(UploadLimit *limit, int64_t now, const char *title,
                               const char *fault, const char *advice);
