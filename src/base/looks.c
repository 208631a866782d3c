#include "base/looks.h"

#include <unicode/uspoof.h>

#include "base/text.h"

/* To be freed. If ICU fails, the text stands for itself, so equal names are still told. */
static char *skeleton_of(const USpoofChecker *checker, const char *text)
{
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = uspoof_getSkeletonUTF8(checker, 0, text, -1, NULL, 0, &status);
    g_autofree char *skeleton = g_malloc0((gsize)length + 1);

    status = U_ZERO_ERROR;
    uspoof_getSkeletonUTF8(checker, 0, text, -1, skeleton, length + 1, &status);
    return U_SUCCESS(status) ? g_steal_pointer(&skeleton) : g_strdup(text);
}

/* A skeleton may have capitals of its own, as "0" becomes "O". */
static char *caseless_skeleton_of(const USpoofChecker *checker, const char *text)
{
    g_autofree char *skeleton = skeleton_of(checker, text);
    g_autofree char *lower = g_utf8_casefold(skeleton, -1);

    return skeleton_of(checker, lower);
}

Looks looks_of(const char *name)
{
    UErrorCode status = U_ZERO_ERROR;
    USpoofChecker *checker = uspoof_open(&status);
    g_autofree char *folded = text_fold(name);
    g_autofree char *line = text_line(folded, G_MAXLONG);
    g_autofree char *key = text_key(name);
    Looks looks = {.as_written = caseless_skeleton_of(checker, line)};

    looks.in_lower_case =
        g_str_equal(line, key) ? g_strdup(looks.as_written) : caseless_skeleton_of(checker, key);
    uspoof_close(checker);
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
