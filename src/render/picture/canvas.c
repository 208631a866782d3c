#include "render/picture/canvas.h"

void canvas_use(cairo_t *cairo, Colour colour, double alpha)
{
    cairo_set_source_rgba(cairo, (colour >> 16) / 255.0, (colour >> 8 & 0xFF) / 255.0,
                          (colour & 0xFF) / 255.0, alpha);
}

void canvas_stroke(cairo_t *cairo, Colour colour, double alpha, double width)
{
    canvas_use(cairo, colour, alpha);
    cairo_set_line_width(cairo, width);
    cairo_stroke(cairo);
}

void canvas_mark(cairo_t *cairo, gboolean is_x, Point centre, double size, double alpha)
{
    double arm = size * 0.23;

    if (is_x) {
        cairo_move_to(cairo, centre.x - arm, centre.y - arm);
        cairo_line_to(cairo, centre.x + arm, centre.y + arm);
        cairo_move_to(cairo, centre.x + arm, centre.y - arm);
        cairo_line_to(cairo, centre.x - arm, centre.y + arm);
    } else {
        cairo_new_sub_path(cairo);
        cairo_arc(cairo, centre.x, centre.y, size * 0.26, 0, 2 * G_PI);
    }
    canvas_stroke(cairo, is_x ? X_INK : O_INK, alpha, size * 0.125);
}

cairo_t *canvas_new(int width, int height)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_t *cairo = cairo_create(surface);

    cairo_surface_destroy(surface);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    canvas_use(cairo, TABLE, 1);
    cairo_paint(cairo);
    return cairo;
}

static cairo_status_t append(void *png, const unsigned char *bytes, unsigned length)
{
    g_byte_array_append(png, bytes, length);
    return CAIRO_STATUS_SUCCESS;
}

GBytes *canvas_finish(cairo_t *cairo)
{
    g_autoptr(GByteArray) png = g_byte_array_new();
    gboolean drawn = cairo_status(cairo) == CAIRO_STATUS_SUCCESS &&
                     cairo_surface_write_to_png_stream(cairo_get_target(cairo), append, png) ==
                         CAIRO_STATUS_SUCCESS;

    cairo_destroy(cairo);
    return drawn ? g_byte_array_free_to_bytes(g_steal_pointer(&png)) : NULL;
}
