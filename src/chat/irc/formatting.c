#include "chat/irc/formatting.h"

#include <string.h>

#include "base/text.h"

#define COLOUR "\003"
#define HEX_COLOUR "\004"
#define RESET "\017"

static const char *skip_colour(const char *at, gboolean hex)
{
    if (hex)
        return strspn(at, "0123456789abcdefABCDEF") >= 6 ? at + 6 : at;
    return at + MIN(strspn(at, "0123456789"), 2);
}

/* Left behind, a colour's digits would turn a red "4" into the move 44. */
static const char *skip_colours(const char *start, gboolean hex)
{
    const char *end = skip_colour(start, hex);

    if (end > start && *end == ',' && skip_colour(end + 1, hex) > end + 1)
        return skip_colour(end + 1, hex);
    return end;
}

char *irc_formatting_strip(const char *text)
{
    g_autoptr(GString) plain = g_string_new(NULL);

    while (*text != '\0') {
        if (*text == *COLOUR || *text == *HEX_COLOUR)
            text = skip_colours(text + 1, *text == *HEX_COLOUR);
        else
            g_string_append_c(plain, *text++);
    }
    return text_clean(plain->str);
}

/* These can be read on black and on white. With two digits each, a number may follow. */
static const char *code_of(char ink)
{
    static const char inks[] = "rgbRGB";
    static const char *const codes[] = {COLOUR "04",    COLOUR "03",    COLOUR "12",
                                        COLOUR "00,04", COLOUR "00,03", COLOUR "00,12"};
    const char *found = strchr(inks, ink);

    return found != NULL ? codes[found - inks] : NULL;
}

char *irc_formatting_paint(const char *line, const char *inks)
{
    GString *out = g_string_new(NULL);
    const char *current = NULL;

    for (; *line != '\0'; line++, inks++) {
        const char *wanted = code_of(*inks);
        gboolean has_ground = current != NULL && strchr(current, ',') != NULL;

        /* Servers ration bytes, and a space looks the same in any colour. */
        if (wanted != current && (*line != ' ' || has_ground)) {
            if (wanted == NULL || has_ground)
                g_string_append(out, RESET);
            if (wanted != NULL)
                g_string_append(out, wanted);
            current = wanted;
        }
        g_string_append_c(out, *line);
    }
    return g_string_free(out, FALSE);
}
