#include "render/phone.h"

#include <glib.h>
#include <string.h>

#include "render/render.h"

/* These follow Converse, the narrowest of the clients tried. On a screen 360 px wide it leaves a
 * message 250 px, or 219 in a direct chat, and 18 rows and the sender's name are 410 px high. */
enum {
    ROW_WIDTH = 250,
    NARROW_ROW_WIDTH = 219,
    ROWS_MAX = 18,
    LINES_MAX = 15,
    SPACE_WIDTH = 4,
    EN_DASH = 0x2013, /* Two of these stand for the number of a cell that is taken. */
};

/* In pixels, roughly as in Noto Sans at 14 px. */
static int character_width(gunichar c)
{
    if (g_unichar_iszerowidth(c))
        return 0;
    if (g_unichar_iswide(c))
        return 18;
    if (c == EN_DASH)
        return 7;
    if (g_unichar_get_script(c) == G_UNICODE_SCRIPT_CYRILLIC && g_unichar_islower(c))
        return g_utf8_strchr("жмфшщыю", -1, c) != NULL ? 12 : 8;
    /* An accent takes no room, and a no-break space is a space. */
    g_unichar_fully_decompose(c, TRUE, &c, 1);
    if (c > 0x7f)
        return 10;
    if (strchr(" !'(),.:;Iijl", (int)c) != NULL)
        return SPACE_WIDTH;
    if (strchr("-frt", (int)c) != NULL)
        return 5;
    if (strchr("@MWmw", (int)c) != NULL)
        return 13;
    return g_ascii_isupper(c) ? 10 : 8;
}

int phone_rows(const char *text, bool is_narrow)
{
    int limit = is_narrow ? NARROW_ROW_WIDTH : ROW_WIDTH;
    int rows = 1;
    int row_width = 0;
    int word_width = 0;

    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        int width = character_width(g_utf8_get_char(text));

        row_width += width;
        word_width = *text == ' ' ? 0 : word_width + width;
        if (*text == '\n') {
            rows++;
            row_width = word_width = 0;
        } else if (row_width > limit && *text != ' ') {
            /* The word moves down, unless it fills a row and has to be broken. */
            rows++;
            row_width = word_width = word_width > limit ? width : word_width;
        }
    }
    return rows;
}

static int count_lines(const char *text)
{
    int lines = 1;

    for (; *text != '\0'; text++)
        lines += *text == '\n';
    return lines;
}

bool phone_has_spare_line(const char *heading, const Position *position, const char *text,
                          bool is_narrow)
{
    return count_lines(heading) + render_emoji_lines(position, is_narrow) + count_lines(text) <
           LINES_MAX;
}

bool phone_fits(const char *heading, const Position *position, const char *text, bool is_narrow)
{
    int board = render_emoji_lines(position, is_narrow);

    return count_lines(heading) + board + count_lines(text) <= LINES_MAX &&
           phone_rows(heading, is_narrow) + board + phone_rows(text, is_narrow) <= ROWS_MAX;
}
