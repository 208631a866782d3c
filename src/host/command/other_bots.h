/* Keeps two copies of the bot from answering each other for ever. */
#pragma once

#include <glib.h>

/* Whether the text is what another copy of the bot says when it cannot make out a command. A person
 * who quotes that, or adds a line to it, is not taken for a bot. */
gboolean other_bots_is_complaint(const char *text);
