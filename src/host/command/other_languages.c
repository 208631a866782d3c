#include "host/command/other_languages.h"

#include <string.h>

#include "lang/typed.h"

/* What follows the word and its spaces, or NULL if the text does not begin with it. */
static const char *skip_word(const char *text, TypedKind kind, const char *english)
{
    const char *end = typed_word_end(text);
    g_autofree char *word = g_strndup(text, (gsize)(end - text));

    for (const Language *language = languages; language->code != NULL; language++) {
        if (g_ascii_strcasecmp(typed_word(language, kind, word), english) == 0)
            return end + strspn(end, " :=");
    }
    return NULL;
}

const char *other_languages_skip_setting(const char *text)
{
    const char *rest = skip_word(text, TYPED_COMMAND, "set");
    const char *value = rest != NULL ? skip_word(rest, TYPED_OPTION, "language") : NULL;

    return value != NULL ? value : skip_word(text, TYPED_OPTION, "language");
}

gboolean other_languages_is_name(const char *text)
{
    for (const Language *language = languages; language->code != NULL; language++) {
        g_autofree char *name = language_name(language, language);
        if (typed_is(text, name))
            return TRUE;
    }
    return FALSE;
}

/* Of the commands, only the words that are taught count, since the others may be English too. */
static gboolean is_first_word(const char *text, const Language *language, gboolean to_bot)
{
    static const char *const first[] = {"help", "play", "challenge", "accept", "rules", "learn"};

    for (gsize i = 0; i < (to_bot ? G_N_ELEMENTS(first) : 1); i++) {
        g_autofree char *taught = typed_to_teach(language, TYPED_COMMAND, first[i]);
        if (strcmp(taught, first[i]) != 0 && typed_is(text, taught))
            return TRUE;
    }

    const char *remark = typed_word(language, TYPED_REMARK, text);
    return to_bot && remark != text && strcmp(remark, "hello") == 0;
}

gboolean other_languages_have_first_word(const char *text, gboolean to_bot)
{
    for (const Language *language = languages; language->code != NULL; language++) {
        if (is_first_word(text, language, to_bot))
            return TRUE;
    }
    return FALSE;
}

void other_languages_offer(Prose *prose, const char *text)
{
    for (const Language *language = languages; language->code != NULL; language++) {
        Audience audience = {prose->audience.prefix, language};
        g_autofree char *offer = lang_text(audience, SAY_LANGUAGE_OFFERED, .code = language->code);
        if (is_first_word(text, language, TRUE))
            prose_add_text(prose, "\n", offer);
    }
}
