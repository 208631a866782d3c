#include "chat/irc/nicks.h"

#include <string.h>

#include "base/text.h"

#define OPEN "“"
#define CLOSE "”"

/* Quotes around a name that needs none are those of someone's words. */
static gboolean is_quoted_nick(const IrcSession *session, const char *name)
{
    g_autofree char *inert = text_inert(name);

    return strcmp(inert, name) != 0 &&
           (!g_ascii_ispunct(*name) || strchr("_[]{}\\|^`", *name) != NULL) &&
           (irc_people_find(session, name) != NULL || irc_session_is_me(session, name));
}

/* Another bot might take a line that begins with `quit for its command. With a colon it is none. */
static void append_nick(GString *out, const char *name, const char *rest)
{
    gboolean is_risky = g_ascii_ispunct(*name) && (out->len == 0 || out->str[out->len - 1] == '\n');

    if (!is_risky || *rest == ':')
        g_string_append(out, name);
    else if (g_str_has_prefix(rest, " ("))
        g_string_append_printf(out, "%s:", name);
    else
        g_string_append_printf(out, OPEN "%s" CLOSE, name);
}

char *irc_nicks_unquote(const IrcSession *session, const char *text)
{
    if (text == NULL)
        return NULL;

    GString *out = g_string_new(NULL);
    for (const char *open; (open = strstr(text, OPEN)) != NULL;) {
        const char *start = open + strlen(OPEN);
        const char *close = strstr(start, CLOSE);
        g_autofree char *name = close != NULL ? g_strndup(start, (gsize)(close - start)) : NULL;

        g_string_append_len(out, text, open - text);
        if (name != NULL && is_quoted_nick(session, name)) {
            text = close + strlen(CLOSE);
            append_nick(out, name, text);
        } else {
            text = start;
            g_string_append(out, OPEN);
        }
    }
    return g_string_free(g_string_append(out, text), FALSE);
}
