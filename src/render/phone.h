/* Whether a message with an emoji board fits a phone's screen without scrolling. */
#pragma once

#include <stdbool.h>

#include "game/position.h"

/* The rows that a text takes once its long lines have been wrapped. This is an estimate. */
int phone_rows(const char *text, bool is_narrow);

/* Whether the words above and below an emoji board leave room for it. */
bool phone_fits(const char *heading, const Position *position, const char *text, bool is_narrow);
/* Whether they may have one more line, however that wraps. */
bool phone_has_spare_line(const char *heading, const Position *position, const char *text,
                          bool is_narrow);
