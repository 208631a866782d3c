/* The course of a game's chances, as blocks and as words. */
#include "lang/lang.h"
#include "render/render.h"

enum {
    /* What a phone shows in one line. */
    BLOCKS_MAX = 20,
    MOVES_BETWEEN_FIGURES = 10,
};

/* `value` of `from`, as a share of `to`. */
static int rescale(int value, int from, int to)
{
    return from > 0 ? (2 * value * to + from) / (2 * from) : 0;
}

/* A block stands for several moves. A turning point among them must not be passed over, since the
 * text speaks of it; but both ends stay. */
static int percent_of_block(const Chances *chances, int block, int last_block)
{
    int last = chances->count - 1;
    int shown = rescale(block, last_block, last);

    for (int plies = 0; plies <= last && block > 0 && block < last_block; plies++) {
        if (chances->marked[plies] && rescale(plies, last, last_block) == block)
            shown = plies;
    }
    return chances->percent[shown];
}

char *render_chances(const Chances *chances)
{
    static const char *const blocks[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    int width = MIN(chances->count, BLOCKS_MAX);
    GString *text = g_string_new(NULL);

    for (int i = 0; i < width; i++) {
        int percent = percent_of_block(chances, i, width - 1);
        g_string_append(text, blocks[(percent * (int)(G_N_ELEMENTS(blocks) - 1) + 49) / 100]);
    }
    return g_string_free(text, FALSE);
}

char *render_chances_words(const Chances *chances)
{
    int last = chances->count - 1;
    g_auto(Prose) steps = prose_new((Audience){0});

    for (int plies = MOVES_BETWEEN_FIGURES; plies < last; plies += MOVES_BETWEEN_FIGURES)
        prose_add(&steps, ", ", SAY_CHANCE_AFTER, .to = chances->percent[plies], .move = plies);
    return lang_text(steps.audience, steps.text->len > 0 ? SAY_CHANCES_WITH_STEPS : SAY_CHANCES,
                     .from = chances->percent[0], .list = steps.text->str,
                     .to = chances->percent[last]);
}
