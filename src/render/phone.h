/* Whether a message with an emoji board fits a phone's screen without scrolling. */
#pragma once

#include <stdbool.h>

/* The rows that a text takes once its long lines have been wrapped. This is an estimate. */
int phone_rows(const char *text);

/* Whether the words above and below an emoji board leave room for it. */
bool phone_fits(const char *heading, const char *text);
