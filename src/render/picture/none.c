/* Stands in for this folder in a build without cairo. */
#include "render/render.h"

GBytes *render_picture(const Record *record G_GNUC_UNUSED, const BoardNotes *notes G_GNUC_UNUSED,
                       const char *const *labels G_GNUC_UNUSED)
{
    return NULL;
}

GBytes *render_chart(const Chances *chances G_GNUC_UNUSED, const char *const *labels G_GNUC_UNUSED)
{
    return NULL;
}

GBytes *render_avatar(void)
{
    return NULL;
}
