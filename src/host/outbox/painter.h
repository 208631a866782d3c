/* Draws pictures on a thread of its own, one at a time and in the order of asking. The thread
 * starts with the first picture. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct Painter Painter;

/* A picture, and whom it is for. */
typedef struct {
    guint route; /* The outbox's own numbers for a chat and a place. */
    int64_t place;
    GBytes *drawing;
    GBytes *png; /* NULL until it has been drawn, and if that failed. */
} Painting;

/* Called on the main loop. The painting is borrowed. */
typedef void PainterDone(void *data, const Painting *painting);

Painter *painter_new(PainterDone *done, void *data);
/* Waits for the picture that is being drawn, and drops it and the rest. */
void painter_free(Painter *painter);

/* Takes a reference of its own to the drawing. */
void painter_start(Painter *painter, guint route, int64_t place, GBytes *drawing);
