#include "weights_file.h"

#include <err.h>
#include <glib.h>
#include <stdlib.h>

enum {
    PER_LINE = 16
};

void weights_file_read(const char *path, Weights *weights)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = NULL;

    if (!g_file_get_contents(path, &text, NULL, &error))
        errx(EXIT_FAILURE, "%s", error->message);

    char *next = text;
    for (int i = 0; i < NET_WEIGHTS; i++) {
        long weight = strtol(next, &next, 10);
        if (*next++ != ',' || ABS(weight) > WEIGHT_LIMIT)
            errx(EXIT_FAILURE, "%s: weight %d of %d is missing or too large", path, i + 1,
                 NET_WEIGHTS);
        weights->all[i] = (int16_t)weight;
    }
    if (*g_strchug(next) != '\0')
        errx(EXIT_FAILURE, "%s: more than the %d weights of this net", path, NET_WEIGHTS);
}

void weights_file_write(const char *path, const Weights *weights)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) text = g_string_new(NULL);

    for (int i = 1; i <= NET_WEIGHTS; i++)
        g_string_append_printf(text, "%d,%s", weights->all[i - 1],
                               i % PER_LINE == 0 || i == NET_WEIGHTS ? "\n" : "");
    if (!g_file_set_contents(path, text->str, (gssize)text->len, &error))
        errx(EXIT_FAILURE, "%s", error->message);
}
