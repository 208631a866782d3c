/* Cleaning, folding and comparing the text that people type. The caller frees each new string. */
#pragma once

#include <glib.h>

/* The longest name that is shown, in characters. */
enum {
    TEXT_NAME_MAX = 32
};

/* Any bytes as UTF-8 that every network accepts: "\n" for each kind of line break, and no other
 * control character or non-character. */
char *text_clean(const char *bytes);

/* Clean text as if typed on a plain keyboard: ASCII spaces, digits and punctuation, and nothing
 * invisible. Case and line breaks are kept. */
char *text_fold(const char *text);

/* The rest of `text` after the part that folds to the first `length` bytes of text_fold(text). */
const char *text_skip_folded(const char *text, gsize length);

/* Equal for names that differ only in case, spacing, compatibility forms or invisible marks. */
char *text_key(const char *text);
/* Whether two names have the same key. */
gboolean text_is_alike(const char *one, const char *other);

/* Whether a name has these whole words in it, by its key. */
gboolean text_has_words(const char *name, const char *words);

/* Whether there is more to it than blanks, invisible characters and accents on nothing. */
gboolean text_is_visible(const char *text);

/* One trimmed line with single spaces and no direction overrides, cut at `max` characters. */
char *text_line(const char *text, glong max);

/* A text_line() in quotes, with its markup disarmed. */
char *text_quote(const char *line);

/* A name as it is safe to put in a sentence: short, and in quotes if it could be taken for markup
 * or a command. */
char *text_inert(const char *name);

/* A name with any address in it cut short: ann@example.org and @ann:example.org become "ann". */
char *text_without_address(const char *name);

/* Edits between two strings, where a swap of neighbours counts as one. Only the first 64
 * characters are compared. */
int text_distance(const char *a, const char *b);
