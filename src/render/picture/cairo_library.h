/* What we use of cairo, which canvas_new() loads. */
#pragma once

#include <cairo.h>

#include "base/library.h"

#define CAIRO_LIBRARY "libcairo.so.2"

#define cairo_arc LIBRARY_FUNCTION(cairo_arc)
#define cairo_clip LIBRARY_FUNCTION(cairo_clip)
#define cairo_close_path LIBRARY_FUNCTION(cairo_close_path)
#define cairo_create LIBRARY_FUNCTION(cairo_create)
#define cairo_curve_to LIBRARY_FUNCTION(cairo_curve_to)
#define cairo_destroy LIBRARY_FUNCTION(cairo_destroy)
#define cairo_fill LIBRARY_FUNCTION(cairo_fill)
#define cairo_fill_preserve LIBRARY_FUNCTION(cairo_fill_preserve)
#define cairo_get_target LIBRARY_FUNCTION(cairo_get_target)
#define cairo_image_surface_create LIBRARY_FUNCTION(cairo_image_surface_create)
#define cairo_line_to LIBRARY_FUNCTION(cairo_line_to)
#define cairo_move_to LIBRARY_FUNCTION(cairo_move_to)
#define cairo_new_sub_path LIBRARY_FUNCTION(cairo_new_sub_path)
#define cairo_paint LIBRARY_FUNCTION(cairo_paint)
#define cairo_rectangle LIBRARY_FUNCTION(cairo_rectangle)
#define cairo_rel_line_to LIBRARY_FUNCTION(cairo_rel_line_to)
#define cairo_restore LIBRARY_FUNCTION(cairo_restore)
#define cairo_save LIBRARY_FUNCTION(cairo_save)
#define cairo_scale LIBRARY_FUNCTION(cairo_scale)
#define cairo_set_line_cap LIBRARY_FUNCTION(cairo_set_line_cap)
#define cairo_set_line_join LIBRARY_FUNCTION(cairo_set_line_join)
#define cairo_set_line_width LIBRARY_FUNCTION(cairo_set_line_width)
#define cairo_set_source_rgba LIBRARY_FUNCTION(cairo_set_source_rgba)
#define cairo_status LIBRARY_FUNCTION(cairo_status)
#define cairo_stroke LIBRARY_FUNCTION(cairo_stroke)
#define cairo_stroke_preserve LIBRARY_FUNCTION(cairo_stroke_preserve)
#define cairo_surface_destroy LIBRARY_FUNCTION(cairo_surface_destroy)
#define cairo_surface_write_to_png_stream LIBRARY_FUNCTION(cairo_surface_write_to_png_stream)
#define cairo_translate LIBRARY_FUNCTION(cairo_translate)
