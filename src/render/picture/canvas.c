#include "render/picture/canvas.h"

#include "render/picture/palette.h"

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

void canvas_trace_tile(cairo_t *cairo, Point centre, double width, double height, double corner)
{
    Point reach = {width / 2 - corner, height / 2 - corner};

    cairo_new_sub_path(cairo);
    for (int quarter = 0; quarter < 4; quarter++)
        cairo_arc(cairo, centre.x + (quarter % 3 == 0 ? reach.x : -reach.x),
                  centre.y + (quarter < 2 ? reach.y : -reach.y), corner, quarter * G_PI_2,
                  (quarter + 1) * G_PI_2);
    cairo_close_path(cairo);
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

GBytes *canvas_finish(cairo_t *cairo)
{
    GBytes *png =
        cairo_status(cairo) == CAIRO_STATUS_SUCCESS ? palette_png(cairo_get_target(cairo)) : NULL;

    cairo_destroy(cairo);
    return png;
}
