#include "render/picture/frame.h"

#include <pango/pangocairo.h>

#include "base/text.h"

/* A phone shows a picture at about a third of its size. */
enum {
    MARGIN = 18,
    PLATE_WIDTH = (PICTURE_WIDTH - 3 * MARGIN) / 2,
    PLATE_HEIGHT = 84,
    MARK_WIDTH = 64,
    ABOVE = MARGIN + PLATE_HEIGHT,
    BELOW = LABELS_HEIGHT - ABOVE,
    TEXT_SIZE = 36,
    NOTE_SIZE = 30,
    SMALLEST_SIZE = 26,
    NAME_CHARACTERS_MAX = 64, /* More than a plate holds. */
};

/* A line of text is set with its left end at x, and its middle at y. */
typedef struct {
    Point start;
    int width;
    int size;
    PangoWeight weight;
} Slot;

static void set_font(PangoLayout *layout, int size, PangoWeight weight)
{
    PangoFontDescription *font = pango_font_description_from_string("Noto Sans,sans-serif");

    pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
    pango_font_description_set_weight(font, weight);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
}

/* A text that is too long is set smaller, and then cut short. Each has a layout to itself, so that
 * a name that runs from right to left cannot reorder the words beside it. */
static void draw_text(cairo_t *cairo, const char *text, Slot slot)
{
    g_autoptr(PangoLayout) layout = pango_cairo_create_layout(cairo);
    PangoRectangle extent;

    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_text(layout, text, -1);
    pango_layout_set_width(layout, slot.width * PANGO_SCALE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    set_font(layout, slot.size, slot.weight);
    for (int size = slot.size - 5; size >= SMALLEST_SIZE && pango_layout_is_ellipsized(layout);
         size -= 5)
        set_font(layout, size, slot.weight);
    pango_layout_get_pixel_extents(layout, NULL, &extent);
    cairo_move_to(cairo, slot.start.x - extent.x, slot.start.y - extent.height / 2.0);
    pango_cairo_show_layout(cairo, layout);
    cairo_new_path(cairo);
}

static void draw_plate(cairo_t *cairo, Side side, Colour colour, const char *name, const char *note)
{
    double left = side == SIDE_X ? MARGIN : 2 * MARGIN + PLATE_WIDTH;
    double middle = MARGIN + PLATE_HEIGHT / 2.0;
    int width = PLATE_WIDTH - MARK_WIDTH - 8;
    g_autofree char *line = text_line(name, NAME_CHARACTERS_MAX);

    cairo_save(cairo);
    canvas_trace_tile(cairo, (Point){left + PLATE_WIDTH / 2.0, middle}, PLATE_WIDTH, PLATE_HEIGHT,
                      14);
    canvas_use(cairo, colour, 1);
    cairo_fill_preserve(cairo);
    /* Stacked accents can make a name any height. */
    cairo_clip(cairo);
    canvas_mark(cairo, side == SIDE_X, (Point){left + MARK_WIDTH / 2.0, middle}, MARK_WIDTH, 1);
    canvas_use(cairo, LINE, 1);
    draw_text(cairo, line,
              (Slot){{left + MARK_WIDTH, *note != '\0' ? middle - 19 : middle},
                     width,
                     TEXT_SIZE,
                     PANGO_WEIGHT_BOLD});
    draw_text(cairo, note,
              (Slot){{left + MARK_WIDTH, middle + 21}, width, NOTE_SIZE, PANGO_WEIGHT_NORMAL});
    cairo_restore(cairo);
}

cairo_t *frame_new(int height, const char *const *labels, const Colour plates[2])
{
    if (labels == NULL)
        return canvas_new(PICTURE_WIDTH, height);

    cairo_t *cairo = canvas_new(PICTURE_WIDTH, height + LABELS_HEIGHT);
    cairo_font_options_t *options = cairo_font_options_create();

    /* A system's own setting may be meant for its screen, and give letters coloured fringes. */
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);

    draw_plate(cairo, SIDE_X, plates[SIDE_X], labels[LABEL_X_NAME], labels[LABEL_X_NOTE]);
    draw_plate(cairo, SIDE_O, plates[SIDE_O], labels[LABEL_O_NAME], labels[LABEL_O_NOTE]);
    canvas_use(cairo, WHITE, 1);
    draw_text(cairo, labels[LABEL_STATUS],
              (Slot){{MARGIN + 4, ABOVE + height + (BELOW - MARGIN) / 2.0 + 1},
                     PICTURE_WIDTH - 2 * MARGIN - 8,
                     TEXT_SIZE,
                     PANGO_WEIGHT_BOLD});
    cairo_translate(cairo, 0, ABOVE);
    return cairo;
}
