/* What is understood in a language that the chat is not set to: a wish to change the language, and
 * a newcomer's first word. The text must be folded. */
#pragma once

#include "lang/lang.h"

/* If the text begins with "set language", or with "language" alone, in any language or mix of them:
 * what follows that. Otherwise NULL. */
const char *other_languages_skip_setting(const char *text);

/* Whether the text is just what a language calls itself. */
gboolean other_languages_is_name(const char *text);

/* Whether the text is just the word that a language teaches for help. Said to the bot, a greeting
 * or one of the first commands counts too. */
gboolean other_languages_have_first_word(const char *text, gboolean to_bot);

/* Adds a line in each language that has that first word, which says how to choose it. */
void other_languages_offer(Prose *prose, const char *text);
