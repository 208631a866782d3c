#include "base/lookalikes.h"

#include <string.h>
#include <unicode/uspoof.h>

#include "base/text.h"

/* No character has a skeleton of more than so many times its own bytes. */
enum {
    GROWTH_MAX = 18
};

static gpointer open_checker(gpointer unused G_GNUC_UNUSED)
{
    UErrorCode status = U_ZERO_ERROR;

    return uspoof_open(&status);
}

/* To be freed. If ICU fails, the text stands for itself, so equal names are still told. */
static char *skeleton_of(const char *text)
{
    /* A checker is dear to make, and never changes. */
    static GOnce once = G_ONCE_INIT;
    const USpoofChecker *checker = g_once(&once, open_checker, NULL);
    UErrorCode status = U_ZERO_ERROR;
    gsize size = GROWTH_MAX * strlen(text) + 1;
    g_autofree char *skeleton = g_malloc(size);

    uspoof_getSkeletonUTF8(checker, 0, text, -1, skeleton, (int32_t)size, &status);
    return status == U_ZERO_ERROR ? g_steal_pointer(&skeleton) : g_strdup(text);
}

/* A skeleton may have capitals of its own, as "0" becomes "O". */
static char *caseless_skeleton_of(const char *text)
{
    g_autofree char *skeleton = skeleton_of(text);
    g_autofree char *lower = g_utf8_casefold(skeleton, -1);

    return g_str_equal(lower, skeleton) ? g_steal_pointer(&skeleton) : skeleton_of(lower);
}

Looks looks_of(const char *name)
{
    g_autofree char *folded = text_fold(name);
    g_autofree char *line = text_line(folded, G_MAXLONG);
    g_autofree char *key = text_key(name);
    Looks looks = {.as_written = caseless_skeleton_of(line)};

    looks.in_lower_case =
        g_str_equal(line, key) ? g_strdup(looks.as_written) : caseless_skeleton_of(key);
    return looks;
}

void looks_clear(Looks *looks)
{
    g_free(looks->as_written);
    g_free(looks->in_lower_case);
}

static gboolean has_skeleton(const Looks *looks, const char *skeleton)
{
    return g_str_equal(looks->as_written, skeleton) || g_str_equal(looks->in_lower_case, skeleton);
}

gboolean looks_alike(const char *one, const char *other)
{
    g_auto(Looks) ones = looks_of(one);
    g_auto(Looks) others = looks_of(other);

    return has_skeleton(&ones, others.as_written) || has_skeleton(&ones, others.in_lower_case);
}
