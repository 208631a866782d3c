#include "render/picture/digits.h"

#include <stdlib.h>

/* Each is drawn in a box 56 wide and 100 high: M moves, L draws a line and C a curve. */
static const char *const strokes[] = {
    "M28 0 C8 0 0 20 0 50 C0 80 8 100 28 100 C48 100 56 80 56 50 C56 20 48 0 28 0",
    "M10 20 L34 0 L34 100",
    "M2 22 C4 8 14 0 28 0 C44 0 54 10 54 26 C54 50 20 70 2 100 L56 100",
    "M4 14 C8 5 17 0 28 0 C43 0 52 10 52 23 C52 39 40 47 24 47 C44 47 56 57 56 73"
    " C56 90 44 100 28 100 C16 100 6 95 1 85",
    "M42 100 L42 0 L-2 70 L58 70",
    "M50 0 L9 0 L5 45 C11 39 19 36 28 36 C45 36 56 49 56 67 C56 87 44 100 27 100 C16 100 7 95 2 86",
    "M50 8 C45 3 39 0 31 0 C9 0 0 24 0 58 C0 86 10 100 29 100 C46 100 56 87 56 70"
    " C56 52 46 40 30 40 C16 40 5 48 1 63",
    "M0 0 L56 0 C38 28 24 62 20 100",
    "M28 46 C13 46 4 37 4 23 C4 10 13 0 28 0 C43 0 52 10 52 23 C52 37 43 46 28 46"
    " C11 46 0 57 0 73 C0 89 11 100 28 100 C45 100 56 89 56 73 C56 57 45 46 28 46",
    "M6 92 C11 97 17 100 25 100 C47 100 56 76 56 42 C56 14 46 0 27 0 C10 0 0 13 0 30"
    " C0 48 10 60 26 60 C40 60 51 52 55 37",
};

enum {
    WIDTH = 56,
    HEIGHT = 100,
    ADVANCE = 84,
};

static void trace_digit(cairo_t *cairo, int digit)
{
    for (const char *at = strokes[digit]; *at != '\0'; at += *at == ' ') {
        char verb = *at++;
        double v[6] = {0};

        for (int i = 0; i < (verb == 'C' ? 6 : 2); i++) {
            char *end = NULL;
            v[i] = (double)strtol(at, &end, 10);
            at = end;
        }
        if (verb == 'M')
            cairo_move_to(cairo, v[0], v[1]);
        else if (verb == 'L')
            cairo_line_to(cairo, v[0], v[1]);
        else
            cairo_curve_to(cairo, v[0], v[1], v[2], v[3], v[4], v[5]);
    }
}

void digits_trace(cairo_t *cairo, int number, double x, double y, double height)
{
    cairo_save(cairo);
    cairo_translate(cairo, x, y);
    cairo_scale(cairo, height / HEIGHT, height / HEIGHT);
    cairo_translate(cairo, -(number > 9 ? WIDTH + ADVANCE : WIDTH) / 2.0, -HEIGHT / 2.0);
    if (number > 9) {
        trace_digit(cairo, number / 10);
        cairo_translate(cairo, ADVANCE, 0);
    }
    trace_digit(cairo, number % 10);
    cairo_restore(cairo);
}
