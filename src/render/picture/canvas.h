/* What the pictures share. They are opaque, so that they look the same in light and dark clients.
 */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef enum {
    TABLE = 0x39425A,
    PAPER = 0xF3F4F7,
    PAPER_RULE = 0xCFD3DD,
    LIT = 0xFFEBA6,
    LIT_RULE = 0xE3BF55,
    LIT_EDGE = 0xFFB81F,
    NUMBER = 0x5E4A0C,
    DRAWN = 0xB4BAC8,
    LAST = 0xA5E8B8,
    LAST_EDGE = 0x1E9147,
    X_INK = 0xD8392F,
    X_WASH = 0xFBDDD9,
    O_INK = 0x1B66C9,
    O_WASH = 0xD7E6FB,
    WHITE = 0xFFFFFF,
    LINE = 0x1B2030,
} Colour;

typedef struct {
    double x;
    double y;
} Point;

cairo_t *canvas_new(int width, int height);
/* Frees the canvas and returns it as a PNG, or NULL if drawing failed. */
GBytes *canvas_finish(cairo_t *cairo);

void canvas_use(cairo_t *cairo, Colour colour, double alpha);
void canvas_stroke(cairo_t *cairo, Colour colour, double alpha, double width);
/* Adds a rectangle with round corners to the path. */
void canvas_trace_tile(cairo_t *cairo, Point centre, double width, double height, double corner);
void canvas_mark(cairo_t *cairo, gboolean is_x, Point centre, double size, double alpha);
