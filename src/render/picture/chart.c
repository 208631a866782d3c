/* The course of a game's chances as a PNG: X's lead above the middle, and O's below. */
#include "render/picture/canvas.h"
#include "render/picture/digits.h"
#include "render/picture/frame.h"
#include "render/render.h"

enum {
    EDGE = 18,
    LEFT = 84,
    RIGHT = PICTURE_WIDTH - 48,
    TOP = 44,
    BOTTOM = CHART_HEIGHT - 84,
    MIDDLE = (TOP + BOTTOM) / 2,
    MOVES_BETWEEN_RULES = 10,
};

static Point point_at(const Chances *chances, int plies)
{
    return (Point){LEFT + (double)(RIGHT - LEFT) * plies / MAX(chances->count - 1, 1),
                   BOTTOM - (BOTTOM - TOP) * chances->percent[plies] / 100.0};
}

static void trace_course(cairo_t *cairo, const Chances *chances)
{
    for (int plies = 0; plies < chances->count; plies++)
        cairo_line_to(cairo, point_at(chances, plies).x, point_at(chances, plies).y);
}

static void shade_lead(cairo_t *cairo, const Chances *chances, gboolean is_x)
{
    cairo_save(cairo);
    cairo_rectangle(cairo, 0, is_x ? 0 : MIDDLE, PICTURE_WIDTH, MIDDLE);
    cairo_clip(cairo);
    cairo_move_to(cairo, LEFT, MIDDLE);
    trace_course(cairo, chances);
    cairo_line_to(cairo, RIGHT, MIDDLE);
    canvas_use(cairo, is_x ? X_INK : O_INK, 0.4);
    cairo_fill(cairo);
    cairo_restore(cairo);
    canvas_mark(cairo, is_x, (Point){(EDGE + LEFT) / 2.0, is_x ? TOP + 14 : BOTTOM - 14}, 60, 1);
}

static void draw_rules(cairo_t *cairo, const Chances *chances)
{
    for (int y = TOP; y <= BOTTOM; y += MIDDLE - TOP) {
        cairo_move_to(cairo, LEFT, y);
        cairo_line_to(cairo, RIGHT, y);
    }
    canvas_stroke(cairo, PAPER_RULE, 1, 2);
    for (int plies = 0; plies < chances->count; plies += MOVES_BETWEEN_RULES) {
        double x = point_at(chances, plies).x;
        cairo_move_to(cairo, x, TOP);
        cairo_line_to(cairo, x, BOTTOM + 8);
        canvas_stroke(cairo, PAPER_RULE, 1, 2);
        digits_trace(cairo, plies, x, BOTTOM + 38, 26);
        canvas_stroke(cairo, TABLE, 1, 3.4);
    }
}

GBytes *render_chart(const Chances *chances, const char *const *labels)
{
    cairo_t *cairo = frame_new(CHART_HEIGHT, labels, (const Colour[]){X_WASH, O_WASH});

    cairo_rectangle(cairo, EDGE, EDGE, PICTURE_WIDTH - 2 * EDGE, CHART_HEIGHT - 2 * EDGE);
    canvas_use(cairo, PAPER, 1);
    cairo_fill(cairo);
    draw_rules(cairo, chances);
    shade_lead(cairo, chances, TRUE);
    shade_lead(cairo, chances, FALSE);
    trace_course(cairo, chances);
    canvas_stroke(cairo, LINE, 1, 4);
    for (int plies = 0; plies < chances->count; plies++) {
        if (!chances->marked[plies])
            continue;
        cairo_arc(cairo, point_at(chances, plies).x, point_at(chances, plies).y, 10, 0, 2 * G_PI);
        canvas_use(cairo, LIT_EDGE, 1);
        cairo_fill_preserve(cairo);
        canvas_stroke(cairo, LINE, 1, 3);
    }
    return canvas_finish(cairo);
}
