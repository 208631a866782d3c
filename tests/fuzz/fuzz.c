#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/world.h"

void fuzz_fail(const char *where, const char *condition, const char *text)
{
    fprintf(stderr, "%s: required: %s\n", where, condition);
    if (text != NULL)
        fprintf(stderr, "of: \"%s\"\n", g_strescape(text, NULL));
    abort();
}

gboolean fuzz_is_utf8(const char *text)
{
    return text == NULL || g_utf8_validate(text, -1, NULL);
}

gboolean fuzz_is_clean(const char *text)
{
    if (!fuzz_is_utf8(text))
        return FALSE;
    for (; text != NULL && *text != '\0'; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        if ((c != '\n' && g_unichar_iscntrl(c)) || c == 0x2028 || c == 0x2029 || c == 0xfffe ||
            c == 0xffff)
            return FALSE;
    }
    return TRUE;
}

char *fuzz_text(const uint8_t *data, size_t size)
{
    return size > 0 ? g_strndup((const char *)data, size) : g_strdup("");
}

/* g_strsplit() would take quadratic time under ASan, which measures the rest for each strstr(). */
GStrv fuzz_lines(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);

    return g_strsplit_set(text, "\n", -1);
}

const char *fuzz_directive(const char *line, const char *name)
{
    gsize length = strlen(name);

    if (strncmp(line, "= ", 2) != 0 || strncmp(line + 2, name, length) != 0)
        return NULL;
    line += 2 + length;
    return *line == ' ' ? line + 1 : *line == '\0' ? line : NULL;
}
