/* The course of a game's chances, as blocks and as words. */
#include "lang/lang.h"
#include "render/render.h"

enum {
    /* What a phone shows in one line. */
    BLOCKS_MAX = 20,
    MOVES_BETWEEN_FIGURES = 10,
};

/* The words speak of both ends, and of each turning point's before and after. */
static bool is_spoken_of(const Chances *chances, int plies)
{
    return plies == 0 || plies == chances->count - 1 || chances->marked[plies] ||
           chances->marked[plies + 1];
}

/* How far a move is from the nearest of those that are shown. */
static int distance_from_shown(const bool *shown, int count, int plies)
{
    int nearest = count;

    for (int other = 0; other < count; other++)
        nearest = shown[other] ? MIN(nearest, ABS(other - plies)) : nearest;
    return nearest;
}

/* A line has no room for every move. It shows those that the words speak of, the highest and the
 * lowest, and then others as evenly as it can. */
static void choose_blocks(const Chances *chances, bool shown[CELLS + 1])
{
    int highest = 0;
    int lowest = 0;
    int count = 0;

    for (int plies = 0; plies < chances->count; plies++) {
        shown[plies] = is_spoken_of(chances, plies);
        highest = chances->percent[plies] > chances->percent[highest] ? plies : highest;
        lowest = chances->percent[plies] < chances->percent[lowest] ? plies : lowest;
    }
    shown[highest] = shown[lowest] = true;
    for (int plies = 0; plies < chances->count; plies++)
        count += shown[plies];
    for (; count < MIN(chances->count, BLOCKS_MAX); count++) {
        int farthest = 0;
        for (int plies = 0; plies < chances->count; plies++) {
            if (distance_from_shown(shown, chances->count, plies) >
                distance_from_shown(shown, chances->count, farthest))
                farthest = plies;
        }
        shown[farthest] = true;
    }
}

char *render_chances(const Chances *chances, Audience audience G_GNUC_UNUSED)
{
    static const char *const blocks[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    bool shown[CELLS + 1] = {0};
    GString *text = g_string_new(NULL);

    choose_blocks(chances, shown);
    for (int plies = 0; plies < chances->count; plies++) {
        int height = (chances->percent[plies] * (int)(G_N_ELEMENTS(blocks) - 1) + 49) / 100;
        if (shown[plies])
            g_string_append(text, blocks[height]);
    }
    return g_string_free(text, FALSE);
}

char *render_chances_words(const Chances *chances, Audience audience)
{
    int last = chances->count - 1;
    g_auto(Prose) steps = prose_new(audience);

    for (int plies = 1; plies < last; plies++) {
        if (plies % MOVES_BETWEEN_FIGURES == 0 || is_spoken_of(chances, plies))
            prose_add(&steps, ", ", SAY_CHANCE_AFTER, .to = chances->percent[plies], .move = plies);
    }
    return lang_text(steps.audience, steps.text->len > 0 ? SAY_CHANCES_WITH_STEPS : SAY_CHANCES,
                     .from = chances->percent[0], .list = steps.text->str,
                     .to = chances->percent[last]);
}
