/* The styles in which a place can see boards. */
#pragma once

#include <glib.h>

#include "game/record.h"

#define STYLE_NAMES "emoji, text or words"

typedef struct {
    const char *name;
    char *(*render)(const Record *record);
    gboolean monospace;
    const char *legend; /* For a new player; may be NULL. */
} Style;

/* In any case. NULL if there is none. */
const Style *style_find(const char *name);
