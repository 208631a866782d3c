/* The course of a game's chances, as blocks and as words. */
#include "render/render.h"

enum {
    /* What a phone shows in one line. */
    BLOCKS_MAX = 20,
    MOVES_BETWEEN_FIGURES = 10,
};

char *render_chances(const Chances *chances)
{
    static const char *const blocks[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    int last = chances->count - 1;
    int width = MIN(chances->count, BLOCKS_MAX);
    GString *text = g_string_new(NULL);

    for (int i = 0; i < width; i++) {
        int percent = chances->percent[(2 * i * last + width - 1) / MAX(2 * (width - 1), 1)];
        g_string_append(text, blocks[(percent * (int)(G_N_ELEMENTS(blocks) - 1) + 49) / 100]);
    }
    return g_string_free(text, FALSE);
}

char *render_chances_words(const Chances *chances)
{
    int last = chances->count - 1;
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%d%% at the start", chances->percent[0]);
    for (int plies = MOVES_BETWEEN_FIGURES; plies < last; plies += MOVES_BETWEEN_FIGURES)
        g_string_append_printf(text, ", %d%% after move %d", chances->percent[plies], plies);
    g_string_append_printf(text, ", %d%% at the end.", chances->percent[last]);
    return g_string_free(text, FALSE);
}
