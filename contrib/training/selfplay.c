/* Plays the engine against itself, and prints a game a line for the trainer.
 * Each ply is CELL:SCORE, the score being the search's for the side on turn; CELL?SCORE marks a
 * cell that was drawn by lot instead. */
#include <err.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

#include "ai/engine/search.h"
#include "weights_file.h"

enum {
    TABLE_BITS = 16,
    OPENING_PLIES_MAX = 8,
    /* A search meets many positions that good play would avoid, so the games must too. */
    PLIES_PER_LOT = 14,
    GAMES_PER_REPORT = 10000,
};

static int play(Search *search, int64_t nodes, GRand *dice)
{
    Position position = position_start();
    int opening = g_rand_int_range(dice, 1, OPENING_PLIES_MAX + 1);
    int ply = 0;

    search_forget(search);
    for (; position.outcome == OUTCOME_OPEN; ply++) {
        Opinion result =
            search_run(search, &position, SEARCH_DEPTH_MAX, &(Budget){.nodes_max = nodes});
        uint8_t cells[CELLS];
        int cell = result.cell;

        if (ply < opening || g_rand_int_range(dice, 0, PLIES_PER_LOT) == 0)
            cell = cells[g_rand_int_range(dice, 0, position_legal_cells(&position, cells))];
        printf("%s%d%c%d", ply > 0 ? " " : "", cell, cell == result.cell ? ':' : '?', result.score);
        position_play(&position, cell);
    }
    putchar('\n');
    return ply;
}

static gint64 number(const char *text)
{
    g_autoptr(GError) error = NULL;
    gint64 value = 0;

    if (!g_ascii_string_to_signed(text, 10, 1, G_MAXINT32, &value, &error))
        errx(2, "%s", error->message);
    return value;
}

int main(int argc, char **argv)
{
    static Weights weights;

    if (argc != 5)
        errx(2, "usage: selfplay WEIGHTS GAMES NODES SEED >FILE");
    weights_file_read(argv[1], &weights);

    gint64 games = number(argv[2]);
    gint64 nodes = number(argv[3]);
    g_autoptr(GRand) dice = g_rand_new_with_seed((guint32)number(argv[4]));
    g_autoptr(GTimer) timer = g_timer_new();
    Net *net = net_new(&weights);
    Search *search = search_new(net, TABLE_BITS);
    double plies = 0;

    for (gint64 game = 1; game <= games; game++) {
        plies += play(search, nodes, dice);
        if (game % GAMES_PER_REPORT == 0 || game == games)
            fprintf(stderr, "selfplay: %d of %d games, %.0f positions a second\n", (int)game,
                    (int)games, plies / g_timer_elapsed(timer, NULL));
    }
    search_free(search);
    net_free(net);
    if (fflush(stdout) != 0 || ferror(stdout))
        err(EXIT_FAILURE, "cannot write the games");
    return EXIT_SUCCESS;
}
