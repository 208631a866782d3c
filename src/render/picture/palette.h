/* Writes a picture as a PNG with a palette, which for flat colours is half the size. */
#pragma once

#include <cairo.h>
#include <glib.h>

/* The surface is an image in CAIRO_FORMAT_RGB24. NULL if writing fails. */
GBytes *palette_png(cairo_surface_t *surface);
