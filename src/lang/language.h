/* The languages that the bot speaks. po/LINGUAS lists them, and po/compile builds them in. */
#pragma once

typedef struct {
    const char *code; /* "de" */
    /* By Sentence, and NULL where there is no translation. A NUL ends each form of a plural.
     * English has neither of these. */
    const char *const *sentences;
    unsigned long (*plural_form)(unsigned long count);
} Language;

/* English comes first. The last one has no code. */
extern const Language languages[];
#define ENGLISH (&languages[0])

/* What a config error says that it wants: "a language: en, de". */
extern const char languages_wanted[];

/* The language with just that code, or NULL. The code may be NULL. */
const Language *language_by_code(const char *code);

/* The language that a person means by "de", "de-AT", "Deutsch" or its name in any other language of
 * ours; or NULL. */
const Language *language_find(const char *text);

/* The one that suits an Accept-Language header best, or NULL. The header may be NULL. */
const Language *language_for_browser(const char *header);

/* The name of one language in another, to be freed. */
char *language_name(const Language *language, const Language *in);
