/* The styles in which a place can see boards. */
#pragma once

#include "config.h"
#include "lang/lang.h"
#include "render/render.h"

/* For the operator. What the bot says comes from style_list(). */
#if HAVE_CAIRO
#define STYLE_NAMES "compact, emoji, image, text or words"
#else
#define STYLE_NAMES "compact, emoji, text or words"
#endif

typedef enum {
    SHAPE_TALL,
    SHAPE_STRIP, /* Four lines. */
    SHAPE_PROSE, /* Its lines may be run together. */
} Shape;

typedef struct {
    const char *name;
    char *(*render)(const Record *record, const BoardNotes *notes);
    Sentence legend; /* Explains the board to a new player. */
    gboolean monospace;
    char *(*render_chances)(const Chances *chances, Audience audience);
    gboolean pictured; /* It sends a picture, and renders text only for where that cannot go. */
    Shape shape;
    /* The colours of the rendered text. May be NULL. */
    char *(*inks)(const Record *record, const BoardNotes *notes);
    /* What marks a review's played and better move. NULL if the board names them. */
    const char *played_mark, *better_mark;
    /* Whether a board shows the legal cells' numbers. NULL if it always does. */
    bool (*has_numbers)(const Position *position);
    gboolean in_emoji; /* The words around it use its marks, and are kept to a phone's screen. */
} Style;

/* The style of that name, in any case; or NULL. */
const Style *style_find(const char *name);
/* The style itself, or the one that stands in for it where its picture cannot go. */
const Style *style_as_text(const Style *style);
/* The names of all styles, as a choice. To be freed. */
char *style_list(Audience audience);
