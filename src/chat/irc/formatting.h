/* Colour and formatting codes: taking them out of people's text, and putting them into a figure.
 * Pure functions; the caller frees each result. */
#pragma once

#include <glib.h>

/* What a client would show of the text, cleaned. */
char *irc_formatting_strip(const char *text);

/* One clean line of a figure with its inks, of which there must be as many as it has bytes. */
char *irc_formatting_paint(const char *line, const char *inks);
