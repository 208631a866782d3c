/* The picture of the bot's account: one small board, with room around it for a round frame. */
#include "render/picture/canvas.h"
#include "render/render.h"

enum {
    SQUARE = 42,
    GAP = 3,
};

GBytes *render_avatar(void)
{
    static const char marks[] = "X O"
                                "OX "
                                "  X";
    cairo_t *cairo = canvas_new(AVATAR_SIZE, AVATAR_SIZE);

    for (int i = 0; marks[i] != '\0'; i++) {
        int column = i % 3 - 1;
        int row = i / 3 - 1;
        Point centre = {AVATAR_SIZE / 2.0 + column * (SQUARE + GAP),
                        AVATAR_SIZE / 2.0 + row * (SQUARE + GAP)};

        canvas_use(cairo, marks[i] == 'X' ? LIT : PAPER, 1);
        cairo_rectangle(cairo, centre.x - SQUARE / 2.0, centre.y - SQUARE / 2.0, SQUARE, SQUARE);
        cairo_fill(cairo);
        if (marks[i] != ' ')
            canvas_mark(cairo, marks[i] == 'X', centre, SQUARE * 1.1, 1);
    }
    return canvas_finish(cairo);
}
