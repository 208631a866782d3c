/* Whether an account's pictures are worth uploading just now, going by how the last ones fared. */
#pragma once

#include "base/world.h"

#define UPLOAD_NAME "board.png"
#define UPLOAD_TYPE "image/png"
#define UPLOAD_ENCRYPTED_TYPE "application/octet-stream"

enum {
    /* A player is waiting for the board. */
    UPLOAD_SECONDS = 10
};

/* Starts as all zero. */
typedef struct {
    int under_way;
    int64_t rest; /* 0 unless the last one failed. */
    int64_t rests_until;
} Uploads;

/* Counts one as under way, unless there are too many or the last has failed of late. */
gboolean uploads_begin(Uploads *uploads, int64_t now);
/* Due once for each that began, however it ended. */
void uploads_end(Uploads *uploads);

void uploads_note_success(Uploads *uploads);
/* Logs only the first of a run of failures. `title` is the account's. */
void uploads_note_failure(Uploads *uploads, int64_t now, const char *title, const char *fault,
                          const char *advice);
