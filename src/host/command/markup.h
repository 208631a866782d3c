/* Takes off what a client or a habit puts around a command: quotations, code fences and emphasis.
 */
#pragma once

#include <glib.h>

/* A message's own lines: those that are not empty, quoted or the fence of a code block. They are
 * cut once they have more than `max` characters in all. `in_code` is set if there was a fence. */
GStrv markup_own_lines(const char *text, int max, gboolean *in_code);

/* If a text is wholly inside a pair of emphasis or code marks, such as **this**, this blanks them
 * out, and returns how many stood at each end. Closing punctuation may follow the pair. */
int markup_unwrap(char *text);

/* Blanks out the bold or code marks around single words, as in "!move **42**". */
void markup_unwrap_words(char *text);
