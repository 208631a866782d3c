#include "ai/puzzles.h"

#include <stdlib.h>

/* The shortest first. */
static const char *const games[] = {
#include "ai/puzzles.inc"
};

_Static_assert(sizeof games / sizeof *games ==
                   (size_t)(PUZZLE_MOVES_MAX - PUZZLE_MOVES_MIN + 1) * PUZZLES_OF_A_LENGTH,
               "contrib/training/find_puzzles.c writes the list");

Record puzzles_get(int moves, int index)
{
    const char *text = games[(moves - PUZZLE_MOVES_MIN) * PUZZLES_OF_A_LENGTH + index];
    Record record = record_start();

    for (char *end; *text != '\0'; text = end)
        record_play(&record, (int)strtol(text, &end, 10));
    return record;
}
