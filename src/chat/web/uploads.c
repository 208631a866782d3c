#include "chat/web/uploads.h"

#include "base/log.h"

#define FIRST_REST MINUTE
#define LONGEST_REST (30 * MINUTE)

enum {
    UNDER_WAY_MAX = 16
};

gboolean uploads_begin(Uploads *uploads, int64_t now)
{
    /* After a failure, one board is enough to find out whether the trouble is over. */
    if (now < uploads->rests_until ||
        uploads->under_way >= (uploads->rest != 0 ? 1 : UNDER_WAY_MAX))
        return FALSE;
    uploads->under_way++;
    return TRUE;
}

void uploads_end(Uploads *uploads)
{
    uploads->under_way--;
}

void uploads_note_success(Uploads *uploads)
{
    uploads->rest = uploads->rests_until = 0;
}

void uploads_note_failure(Uploads *uploads, int64_t now, const char *title, const char *fault,
                          const char *advice)
{
    if (uploads->rest == 0)
        log_warning("[%s] cannot upload pictures, so boards go as emoji: %s; %s", title, fault,
                    advice);
    /* Those that were under way together count as one. */
    if (now < uploads->rests_until)
        return;
    uploads->rest = CLAMP(2 * uploads->rest, FIRST_REST, LONGEST_REST);
    uploads->rests_until = now + uploads->rest;
}
