/* What people say, through the host and a store in memory, on three networks at once.
 *
 * The input is a transcript as in tests/conversations/, whose answers are passed over. Before the
 * ">" may also come on=matrix or on=irc. $CODE1 is the last code that was given. Carol is an admin.
 */
#include "fuzz.h"
#include "stage.h"

gboolean real_commit(Store *store, GError **error) __asm__("__real_store_commit");
gboolean sure_commit(Store *store, GError **error) __asm__("__wrap_store_commit");

gboolean sure_commit(Store *store, GError **error G_GNUC_UNUSED)
{
    GError *failure = NULL;

    REQUIRE_OF(failure->message, real_commit(store, &failure));
    return TRUE;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_auto(GStrv) lines = fuzz_lines(data, size);
    Stage stage = {0};

    stage_open(&stage);
    for (char **line = lines; *line != NULL; line++) {
        if (stage_play(&stage, *line))
            stage_settle(&stage);
    }
    stage_close(&stage);
    return 0;
}
