#include "host/command/markup.h"

#include <string.h>

/* A tilde is not among them: what is struck out is not meant. */
#define MARKS "*_`"

/* Three backticks, and perhaps the name of a language. */
static gboolean is_fence(const char *line, const char *end)
{
    if (!g_str_has_prefix(line, "```"))
        return FALSE;
    line += strspn(line, "`");
    while (g_ascii_isalpha(*line))
        line++;
    return line + strspn(line, " ") == end;
}

GStrv markup_own_lines(const char *text, int max, gboolean *in_code)
{
    GPtrArray *lines = g_ptr_array_new();

    for (int count = 0; *text != '\0' && count <= max;) {
        const char *end = text + strcspn(text, "\n");
        const char *start = text + strspn(text, " ");
        const char *at = start;

        text = end + (*end != '\0');
        if (is_fence(start, end)) {
            *in_code = TRUE;
        } else if (*start != '>' && start < end) {
            for (; at < end && count <= max; count++)
                at = g_utf8_next_char(at);
            g_ptr_array_add(lines, g_strndup(start, (gsize)(at - start)));
        }
    }
    g_ptr_array_add(lines, NULL);
    return (GStrv)g_ptr_array_free(lines, FALSE);
}

/* The same for the part of a text that ends at `end`. */
static int unwrap(char *start, char *end, const char *marks)
{
    int pairs = 0;

    while (end > start && strchr(" .!,", end[-1]) != NULL)
        end--;
    for (; end - start > 2 && strchr(marks, *start) != NULL && *start == end[-1]; pairs++)
        *start++ = *--end = ' ';
    return pairs;
}

int markup_unwrap(char *text)
{
    return unwrap(text + strspn(text, " "), text + strlen(text), MARKS);
}

/* Underscores are left, since many nicks have them. */
void markup_unwrap_words(char *text)
{
    while (*(text += strspn(text, " ")) != '\0') {
        char *end = text + strcspn(text, " ");
        unwrap(text, end, "*`");
        text = end;
    }
}
