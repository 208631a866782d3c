#include "http/upload_limit.h"

#include "base/log.h"

#define FIRST_REST MINUTE
#define LONGEST_REST (30 * MINUTE)

enum {
    UNDER_WAY_MAX = 16
};

gboolean upload_limit_begin(UploadLimit *limit, int64_t now)
{
    /* After a failure, one board is enough to find out whether the trouble is over. */
    if (now < limit->rests_until ||
        limit->under_way >= (limit->backoff.last_ms != 0 ? 1 : UNDER_WAY_MAX))
        return FALSE;
    limit->under_way++;
    return TRUE;
}

void upload_limit_end(UploadLimit *limit)
{
    limit->under_way--;
}

void upload_limit_note_success(UploadLimit *limit)
{
    backoff_reset(&limit->backoff);
    limit->rests_until = 0;
}

void upload_limit_note_failure(UploadLimit *limit, int64_t now, const char *title,
                               const char *fault, const char *advice)
{
    if (limit->backoff.last_ms == 0)
        log_warning("[%s] cannot upload pictures, so boards go as emoji: %s; %s", title, fault,
                    advice);
    /* Uploads that were under way together count as one failure. */
    if (now < limit->rests_until)
        return;
    limit->rests_until = now + backoff_next(&limit->backoff, FIRST_REST, LONGEST_REST);
}
