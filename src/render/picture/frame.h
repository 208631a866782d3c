/* The labels around a picture: a plate for each player above it, and one line below. */
#pragma once

#include "render/picture/canvas.h"
#include "render/render.h"

/* A canvas with the labels drawn, and its origin at the corner of the space that they leave.
 * `labels` may be NULL. `plates` has the colour of each side's plate. */
cairo_t *frame_new(int height, const char *const *labels, const Colour plates[2]);
