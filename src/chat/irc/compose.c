#include "chat/irc/compose.h"

#include <string.h>

#include "base/text.h"
#include "chat/irc/formatting.h"

/* It also keeps a line from beginning with someone's words, which another bot might obey. */
#define GOES_ON "… "
#define CUT_SHORT " …"

/* How much of the text goes on one line: up to a space if one is near, and whole characters. */
static gsize fitting_length(const char *text, gsize width)
{
    if (strlen(text) <= width)
        return strlen(text);
    for (gsize length = width; length > width / 2; length--) {
        if (text[length] == ' ')
            return length;
    }
    return (gsize)(g_utf8_find_prev_char(text, text + width + 1) - text);
}

static void add_wrapped(GStrvBuilder *lines, const char *text, gsize width, guint lines_max)
{
    for (guint count = 1; *text != '\0' && count <= lines_max; count++) {
        const char *lead = count > 1 ? GOES_ON : "";
        gsize room = width - strlen(lead);
        const char *tail = count == lines_max && strlen(text) > room ? CUT_SHORT : "";
        gsize length = fitting_length(text, room - strlen(tail));
        g_autofree char *line = g_strdup_printf("%s%.*s%s", lead, (int)length, text, tail);

        g_strv_builder_add(lines, line);
        text += length + strspn(text + length, " ");
    }
}

static void add_figure(GStrvBuilder *lines, const char *figure, const char *inks, gsize width)
{
    g_autofree char *clean = text_clean(figure);
    g_auto(GStrv) rows = g_strsplit(clean, "\n", -1);
    gboolean inked = inks != NULL && strlen(inks) == strlen(clean) && g_str_is_ascii(clean);
    gsize offset = 0;

    for (char **row = rows; *row != NULL; offset += strlen(*row++) + 1) {
        g_autofree char *painted = inked ? irc_formatting_paint(*row, inks + offset) : NULL;
        if (painted != NULL && *painted != '\0' && strlen(painted) <= width)
            g_strv_builder_add(lines, painted);
        else
            add_wrapped(lines, *row, width, G_MAXUINT);
    }
}

static gboolean ends_sentence(const GString *prose)
{
    const char *last = prose->str + prose->len - 1;

    return strchr(".:!", *last) != NULL && last > prose->str && last[-1] != ' ';
}

/* A sentence needs only a space after it, and an item of a list needs more. */
static void run_together(GString *prose, const char *text)
{
    g_autofree char *clean = text_clean(text);
    g_auto(GStrv) rows = g_strsplit(clean, "\n", -1);

    for (char **row = rows; *row != NULL; row++) {
        if (*g_strstrip(*row) == '\0')
            continue;
        if (prose->len > 0)
            g_string_append(prose, ends_sentence(prose) ? " " : " | ");
        g_string_append(prose, *row);
    }
}

GStrv irc_compose(const ChatMessage *message, gsize width, gboolean coloured)
{
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    g_autoptr(GString) prose = g_string_new(NULL);

    g_assert(width >= IRC_WIDTH_MIN);
    if (message->heading != NULL)
        run_together(prose, message->heading);
    /* A chart makes no sense before its heading, while a board has no line to spare for one. */
    if (message->figure != NULL && strchr(message->figure, '\n') == NULL) {
        add_wrapped(lines, prose->str, width, IRC_PROSE_LINES_MAX);
        g_string_truncate(prose, 0);
    }
    if (message->figure != NULL)
        add_figure(lines, message->figure, coloured ? message->inks : NULL, width);
    run_together(prose, message->text);
    add_wrapped(lines, prose->str, width, IRC_PROSE_LINES_MAX);
    return g_strv_builder_end(lines);
}
