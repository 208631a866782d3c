/* Digits as pen strokes, so that a board can be played even where there is no font. */
#pragma once

#include <cairo.h>

/* Adds a number from 0 to 99 to the path, centred on a point. */
void digits_trace(cairo_t *cairo, int number, double x, double y, double height);
