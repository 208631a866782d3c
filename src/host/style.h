/* The styles in which a place can see boards. */
#pragma once

#include "config.h"

#include <glib.h>

#include "render/render.h"

#if HAVE_CAIRO
#define STYLE_NAMES "compact, emoji, image, text or words"
#else
#define STYLE_NAMES "compact, emoji, text or words"
#endif

typedef enum {
    SHAPE_TALL,
    SHAPE_STRIP, /* Four lines. On a free move it shows the cells' names, not their numbers. */
    SHAPE_PROSE, /* Its lines may be run together. */
} Shape;

typedef struct {
    const char *name;
    char *(*render)(const Record *record);
    const char *legend; /* For a new player; may be NULL. */
    gboolean monospace;
    char *(*render_chances)(const Chances *chances);
    gboolean pictured; /* What it renders is for where the picture cannot go. */
    Shape shape;
    char *(*inks)(const Record *record); /* May be NULL. */
} Style;

/* In any case. NULL if there is none. */
const Style *style_find(const char *name);
