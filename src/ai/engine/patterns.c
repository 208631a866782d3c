#include "ai/engine/patterns.h"

#include <glib.h>

static int board_number(unsigned x_marks, unsigned o_marks)
{
    unsigned number = 0;

    for (int square = SQUARES; square-- > 0;)
        number = 3 * number + (x_marks >> square & 1) + 2 * (o_marks >> square & 1);
    return (int)number;
}

int patterns_find(const Patterns *patterns, unsigned x_marks, unsigned o_marks)
{
    return patterns->by_marks[board_number(x_marks, o_marks)];
}

/* All that matters of an open board: its free squares, and which sets of them win for whom. */
static GBytes *future_of(const Patterns *patterns, unsigned x_marks, unsigned o_marks)
{
    unsigned free = ALL_SQUARES & ~(x_marks | o_marks);
    uint16_t future[ALL_SQUARES + 1] = {(uint16_t)free};
    gsize length = 1;

    for (unsigned set = free; set != 0; set = (set - 1) & free)
        future[length++] =
            (uint16_t)(patterns->has_line[x_marks | set] + 2 * patterns->has_line[o_marks | set]);
    return g_bytes_new(future, length * sizeof *future);
}

static int classify(Patterns *patterns, GHashTable *known, unsigned x_marks, unsigned o_marks)
{
    if (patterns->has_line[x_marks])
        return PATTERN_X;
    if (patterns->has_line[o_marks])
        return PATTERN_O;
    if ((x_marks | o_marks) == ALL_SQUARES)
        return PATTERN_DRAWN;

    g_autoptr(GBytes) future = future_of(patterns, x_marks, o_marks);
    int number = GPOINTER_TO_INT(g_hash_table_lookup(known, future));
    if (number == 0) {
        number = patterns->count++;
        g_hash_table_insert(known, g_bytes_ref(future), GINT_TO_POINTER(number));
    }
    return number;
}

static void describe(Patterns *patterns, int number)
{
    Pattern *pattern = &patterns->all[number];
    unsigned x_marks = patterns->example[number][SIDE_X];
    unsigned o_marks = patterns->example[number][SIDE_O];

    pattern->free = number > PATTERN_DRAWN ? ALL_SQUARES & (uint16_t) ~(x_marks | o_marks) : 0;
    pattern->view[SIDE_X] = (uint16_t)number;
    pattern->view[SIDE_O] = patterns->by_marks[board_number(o_marks, x_marks)];
    for (int side = SIDE_X; side <= SIDE_O; side++) {
        unsigned marks = patterns->example[number][side];
        pattern->winning[side] = patterns->completing[marks] & pattern->free;
        pattern->winnable[side] = patterns->has_line[marks | pattern->free];
    }
    for (unsigned rest = pattern->free; rest != 0; rest &= rest - 1) {
        int square = __builtin_ctz(rest);
        unsigned bit = 1U << square;
        pattern->next[SIDE_X][square] = patterns->by_marks[board_number(x_marks | bit, o_marks)];
        pattern->next[SIDE_O][square] = patterns->by_marks[board_number(x_marks, o_marks | bit)];
    }
}

static void find_lines(Patterns *patterns)
{
    for (unsigned mask = 0; mask <= ALL_SQUARES; mask++) {
        patterns->has_line[mask] = squares_hold_line(mask);
        for (int square = 0; square < SQUARES; square++)
            patterns->completing[mask] |=
                (uint16_t)(squares_hold_line(mask | 1U << square) << square);
    }
}

void patterns_init(Patterns *patterns)
{
    g_autoptr(GHashTable) known =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);

    memset(patterns, 0, sizeof *patterns);
    patterns->count = PATTERN_DRAWN + 1;
    find_lines(patterns);
    for (unsigned x_marks = 0; x_marks <= ALL_SQUARES; x_marks++) {
        for (unsigned o_marks = 0; o_marks <= ALL_SQUARES; o_marks++) {
            if ((x_marks & o_marks) || (patterns->has_line[x_marks] && patterns->has_line[o_marks]))
                continue;
            int number = classify(patterns, known, x_marks, o_marks);
            patterns->by_marks[board_number(x_marks, o_marks)] = (uint16_t)number;
            patterns->example[number][SIDE_X] = (uint16_t)x_marks;
            patterns->example[number][SIDE_O] = (uint16_t)o_marks;
        }
    }
    g_assert(patterns->count == PATTERNS);
    for (int number = 0; number < PATTERNS; number++)
        describe(patterns, number);
}
