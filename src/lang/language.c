#include "lang/language.h"

#include <glib.h>
#include <string.h>
#include <unicode/uloc.h>

#include "lang/typed.h"

enum {
    NAME_LENGTH_MAX = 64,
    WISHES_MAX = 32, /* In a browser's list of languages. */
};

const Language *language_by_code(const char *code)
{
    for (const Language *language = languages; language->code != NULL; language++) {
        if (g_strcmp0(language->code, code) == 0)
            return language;
    }
    return NULL;
}

char *language_name(const Language *language, const Language *in)
{
    UChar name[NAME_LENGTH_MAX];
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = uloc_getDisplayName(language->code, in->code, name, NAME_LENGTH_MAX, &status);

    return g_utf16_to_utf8(name, U_SUCCESS(status) ? length : 0, NULL, NULL, NULL);
}

static gboolean is_called(const Language *language, const char *text)
{
    for (const Language *in = languages; in->code != NULL; in++) {
        g_autofree char *name = language_name(language, in);
        if (typed_is(text, name))
            return TRUE;
    }
    return FALSE;
}

/* By a tag such as "de", "de-AT" or "pt_BR.UTF-8". */
static const Language *language_by_tag(const char *tag)
{
    g_autofree char *code = g_ascii_strdown(tag, (gssize)strcspn(tag, "-_."));
    const Language *exact = language_by_code(tag);

    return exact != NULL ? exact : language_by_code(code);
}

const Language *language_find(const char *text)
{
    const Language *found = language_by_tag(text);

    for (const Language *each = languages; found == NULL && each->code != NULL; each++)
        found = is_called(each, text) ? each : NULL;
    return found;
}

/* ICU can read this header too, but it also offers languages that the browser did not ask for. */
const Language *language_for_browser(const char *header)
{
    g_auto(GStrv) wishes = g_strsplit(header != NULL ? header : "", ",", WISHES_MAX);
    const Language *best = NULL;
    double best_weight = 0;

    for (char **wish = wishes; *wish != NULL; wish++) {
        const char *given = strstr(*wish, "q=");
        double weight = given != NULL ? g_ascii_strtod(given + strlen("q="), NULL) : 1;
        g_autofree char *tag = g_strstrip(g_strndup(*wish, strcspn(*wish, ";")));

        if (weight > best_weight && language_by_tag(tag) != NULL) {
            best = language_by_tag(tag);
            best_weight = weight;
        }
    }
    return best;
}
