#include "samples.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "ai/opinion.h"

typedef struct {
    Node node;
    int score;
    bool by_lot;
} Ply;

/* The number of plies, or 0 if the line is not a whole game. */
static int read_game(const Patterns *patterns, char *line, Ply plies[CELLS])
{
    Position position = position_start();
    Node node = node_from(patterns, &position);
    int count = 0;

    while (position.outcome == OUTCOME_OPEN) {
        int cell = (int)strtol(line, &line, 10);
        if ((*line != ':' && *line != '?') || position_check(&position, cell) != MOVE_LEGAL)
            return 0;
        plies[count] = (Ply){.node = node, .by_lot = *line == '?'};
        plies[count++].score = (int)strtol(line + 1, &line, 10);
        position_play(&position, cell);
        node_play(patterns, &node, move_at(cell));
    }
    return count;
}

static void add(GArray *samples, const Patterns *patterns, const Node *node, double target)
{
    Sample sample = {.forced = node->forced, .target = (float)target};

    if (node_wins_at_once(patterns, node) ||
        !(node_has_hope(patterns, node, SIDE_X) || node_has_hope(patterns, node, SIDE_O)))
        return;
    for (int board = 0; board < BOARDS; board++)
        sample.pattern[board] = patterns->all[node->pattern[board]].view[node->turn];
    g_array_append_val(samples, sample);
}

void samples_read(GArray *samples, const Patterns *patterns, const char *path, double lambda)
{
    FILE *file = fopen(path, "r");
    char line[CELLS * sizeof "80:-10000"];
    Ply plies[CELLS];

    if (file == NULL)
        err(EXIT_FAILURE, "%s", path);
    for (int number = 1; fgets(line, sizeof line, file) != NULL; number++) {
        int count = read_game(patterns, line, plies);
        double target = 0;

        if (count == 0)
            warnx("%s:%d: not a whole game; left out", path, number);
        for (int i = count; i-- > 0;) {
            bool alone = i == count - 1 || plies[i].by_lot || ABS(plies[i].score) >= SCORE_PROVEN;
            double own = score_chance(plies[i].score);
            target = alone ? own : lambda * (1 - target) + (1 - lambda) * own;
            add(samples, patterns, &plies[i].node, target);
        }
    }
    fclose(file);
}

static unsigned turn_mask(const uint8_t *squares, unsigned mask)
{
    unsigned turned = 0;

    for (int square = 0; square < SQUARES; square++)
        turned |= (mask >> square & 1) << squares[square];
    return turned;
}

void symmetries_init(Symmetries *symmetries, const Patterns *patterns)
{
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        uint8_t *squares = symmetries->square[symmetry];
        for (int square = 0; square < SQUARES; square++)
            squares[square] = (uint8_t)square_turned(square, symmetry);
        squares[NODE_FREE_MOVE] = NODE_FREE_MOVE;
        for (int number = 0; number < PATTERNS; number++) {
            const uint16_t *marks = patterns->example[number];
            symmetries->pattern[symmetry][number] = (uint16_t)patterns_find(
                patterns, turn_mask(squares, marks[SIDE_X]), turn_mask(squares, marks[SIDE_O]));
        }
    }
}

Sample sample_turned(const Symmetries *symmetries, const Sample *sample, int symmetry)
{
    const uint8_t *squares = symmetries->square[symmetry];
    Sample turned = {.forced = squares[sample->forced], .target = sample->target};

    for (int board = 0; board < BOARDS; board++)
        turned.pattern[squares[board]] = symmetries->pattern[symmetry][sample->pattern[board]];
    return turned;
}
