/* Tells names that a reader could take for each other, by ICU's skeletons (Unicode TS #39). */
#pragma once

#include <glib.h>

/* How a name looks. Names count as equal in any case, but a letter's two cases may resemble
 * different letters: "I" looks like "l", and "i" does not. So a name has two skeletons. */
typedef struct {
    char *as_written;
    char *in_lower_case;
} Looks;

Looks looks_of(const char *name);
void looks_clear(Looks *looks);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Looks, looks_clear)

/* Whether two names share a skeleton, as "alice" does with "Alice", "aIice" and a Cyrillic
 * "аlice". */
gboolean looks_alike(const char *one, const char *other);
