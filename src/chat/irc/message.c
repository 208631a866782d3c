#include "chat/irc/message.h"

#include <string.h>

#include "base/world.h"

/* A server cuts a long line at any byte. Half a character does not make the rest Latin-1, but a
 * lone "é" at the end looks just like one. */
static gboolean is_cut_utf8(const char *bytes, const char *valid_end, const char *end)
{
    return g_utf8_get_char_validated(valid_end, end - valid_end) == (gunichar)-2 &&
           g_utf8_strlen(bytes, valid_end - bytes) < valid_end - bytes;
}

static char *decode(const char *bytes, const char *end)
{
    const char *valid_end = NULL;

    if (g_utf8_validate(bytes, end - bytes, &valid_end) || is_cut_utf8(bytes, valid_end, end))
        return g_strndup(bytes, (gsize)(valid_end - bytes));

    GString *text = g_string_new(NULL);
    for (; bytes < end; bytes++)
        g_string_append_unichar(text, (guchar)*bytes);
    return g_string_free(text, FALSE);
}

static char *take_word(const char **at)
{
    const char *start = *at;
    const char *end = start + strcspn(start, " ");

    *at = end + strspn(end, " ");
    return decode(start, end);
}

/* The next word without its mark, if it begins with that; else "". */
static char *take_marked_word(const char **at, char mark)
{
    if (**at != mark)
        return g_strdup("");
    ++*at;
    return take_word(at);
}

static void take_source(IrcMessage *message, const char **at)
{
    message->nick = take_marked_word(at, ':');

    char *end = strpbrk(message->nick, "!@");
    if (end != NULL) {
        message->mask = g_strdup(end + 1);
        *end = '\0';
    }
}

static void take_params(IrcMessage *message, const char *at)
{
    while (*at != '\0' && *at != ':' && message->count < IRC_PARAMS_MAX - 1)
        message->params[message->count++] = take_word(&at);
    if (*at != '\0')
        message->params[message->count++] = decode(at + (*at == ':'), at + strlen(at));
}

IrcMessage *irc_message_parse(const char *bytes, gsize length)
{
    if (length > IRC_TAGGED_LINE_BYTES)
        return NULL;

    g_autofree char *line = g_strndup(bytes, length);
    if (strcspn(line, "\r\n") != length)
        return NULL;

    g_autoptr(IrcMessage) message = g_new0(IrcMessage, 1);
    const char *at = line + strspn(line, " ");
    message->tags = take_marked_word(&at, '@');
    take_source(message, &at);

    g_autofree char *command = take_word(&at);
    if (!g_ascii_isalnum(*command))
        return NULL;
    message->command = g_ascii_strup(command, -1);
    if (strlen(command) == 3 && strspn(command, "0123456789") == 3)
        message->numeric = (int)g_ascii_strtoll(command, NULL, 10);
    take_params(message, at);
    return g_steal_pointer(&message);
}

void irc_message_free(IrcMessage *message)
{
    for (int i = 0; i < message->count; i++)
        g_free(message->params[i]);
    g_free(message->tags);
    g_free(message->nick);
    g_free(message->mask);
    g_free(message->command);
    g_free(message);
}

const char *irc_message_param(const IrcMessage *message, int index)
{
    return index >= 0 && index < message->count ? message->params[index] : "";
}

const char *irc_message_last(const IrcMessage *message)
{
    return irc_message_param(message, message->count - 1);
}

static char *unescape(const char *at, const char *end)
{
    static const char escapes[] = ":srn";
    static const char meanings[] = "; \r\n";
    GString *value = g_string_new(NULL);

    for (; at < end; at++) {
        if (*at != '\\') {
            g_string_append_c(value, *at);
        } else if (at + 1 < end) {
            const char *escape = strchr(escapes, *++at);
            g_string_append_c(value, *(escape != NULL ? meanings + (escape - escapes) : at));
        }
    }
    return g_string_free(value, value->len == 0);
}

/* Of two with one name, the last counts. */
char *irc_message_tag(const IrcMessage *message, const char *name)
{
    gsize length = strlen(name);
    char *value = NULL;

    for (const char *at = message->tags, *end; *at != '\0'; at = end + (*end == ';')) {
        end = at + strcspn(at, ";");
        if (strcspn(at, "=;") == length && strncmp(at, name, length) == 0) {
            g_free(value);
            value = unescape(at + length + (at[length] == '='), end);
        }
    }
    return value;
}

int64_t irc_message_time(const IrcMessage *message)
{
    g_autofree char *stamp = irc_message_tag(message, "time");
    g_autoptr(GDateTime) time = stamp != NULL ? g_date_time_new_from_iso8601(stamp, NULL) : NULL;

    if (time == NULL)
        return 0;
    return g_date_time_to_unix(time) * SECOND + g_date_time_get_microsecond(time) / 1000;
}
