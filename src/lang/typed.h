/* The words that people type in each language, from lang/sentences/typed.inc. They are read as the
 * English ones, so that the rest of the program knows only those. Case and accents do not matter.
 *
 * Wherever a language is passed, NULL stands for English. */
#pragma once

#include <glib.h>

#include "lang/language.h"

typedef enum {
    TYPED_COMMAND = 1 << 0,
    TYPED_DIRECTION = 1 << 1,
    TYPED_OPTION = 1 << 2,
    TYPED_UNIT = 1 << 3, /* It counts only after a number. */
    TYPED_REMARK = 1 << 4,
    TYPED_COURTESY = 1 << 5,
} TypedKind;

/* The longest of a language's own words and phrases with which a text begins. */
typedef struct {
    const char *english; /* NULL if there is none. */
    const char *rival;   /* Another meaning of the same kind, or NULL. */
    gsize length;        /* In the text. */
} TypedMatch;

/* `kinds` are of TypedKind. A word of two kinds is taken for the later one. */
TypedMatch typed_match(const Language *language, unsigned kinds, const char *text);

/* The English for a text that is wholly one word of that kind; otherwise the text itself. */
const char *typed_word(const Language *language, TypedKind kind, const char *text);

/* The text with all words of those kinds in English, to be freed. */
char *typed_in_english(const Language *language, unsigned kinds, const char *text);

/* The word that the bot teaches for an English one, to be freed. A word that the catalogue lacks
 * stays as it is. */
char *typed_to_teach(const Language *language, TypedKind kind, const char *english);

/* Whether the text is that phrase. */
gboolean typed_is(const char *text, const char *phrase);

/* The end of the run of letters with which a text begins. */
const char *typed_word_end(const char *text);
