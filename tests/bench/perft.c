/* Checks and times every row of a perft table: perft tests/data/perft.tsv */
#include <glib.h>
#include <stdio.h>

#include "game/record.h"

static uint64_t count_nodes(const char *moves, const char *depth)
{
    g_auto(GStrv) cells = g_strsplit(moves, " ", -1);
    Record record = record_start();

    for (char **cell = cells; *cell != NULL && **cell != '-'; cell++)
        record_play(&record, (int)g_ascii_strtoll(*cell, NULL, 10));
    return position_perft(&record.position, (int)g_ascii_strtoll(depth, NULL, 10));
}

int main(int argc, char **argv)
{
    g_autofree char *table = NULL;

    if (argc != 2 || !g_file_get_contents(argv[1], &table, NULL, NULL)) {
        fputs("usage: perft tests/data/perft.tsv\n", stderr);
        return 2;
    }

    g_auto(GStrv) lines = g_strsplit(g_strchomp(table), "\n", -1);
    g_autoptr(GTimer) timer = g_timer_new();
    double total = 0;
    int rows = 0;
    int wrong = 0;
    for (guint i = 1; i < g_strv_length(lines); i++, rows++) {
        g_auto(GStrv) fields = g_strsplit(lines[i], "\t", 3);
        uint64_t nodes = g_strv_length(fields) == 3 ? count_nodes(fields[0], fields[1]) : 0;
        if (nodes == 0 || nodes != g_ascii_strtoull(fields[2], NULL, 10)) {
            printf("line %u: counted %" G_GUINT64_FORMAT "\n", i + 1, nodes);
            wrong++;
        }
        total += (double)nodes;
    }
    printf("%d rows, %d wrong, %.0f million leaves a second\n", rows, wrong,
           total / g_timer_elapsed(timer, NULL) / 1e6);
    return wrong > 0 || rows == 0;
}
