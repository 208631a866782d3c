/* No INI library reads these files: GKeyFile gives no line numbers, and inih, as commonly built,
 * cuts a password at " ;" and at 200 bytes. */
#include "base/ini_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    FILE_BYTES_MAX = 1 << 20,
    KEY_BYTES_MAX = 100,
};

typedef struct {
    const IniFileHandler *handler;
    void *data;
    int line;
} Reader;

static const char *skip_space(const char *text)
{
    while (*text != '\0' && (g_unichar_isspace(g_utf8_get_char(text)) ||
                             g_utf8_get_char(text) == 0xfeff || g_utf8_get_char(text) == 0x200b))
        text = g_utf8_next_char(text);
    return text;
}

static char *trim(const char *text, gsize length)
{
    const char *start = MIN(skip_space(text), text + length);
    const char *end = text + length;

    while (end > start && skip_space(g_utf8_prev_char(end)) >= end)
        end = g_utf8_prev_char(end);
    return g_strndup(start, (gsize)(end - start));
}

static gboolean is_comment_or_empty(const char *text)
{
    text = skip_space(text);
    return *text == '\0' || *text == '#' || *text == ';';
}

/* Whether the first `length` bytes of a line can be a key or a title: they are few, and no comment
 * begins among them. */
static gboolean can_be_name(const char *line, gsize length)
{
    for (gsize i = 1; i < length; i++) {
        if (line[i] == ';' && g_ascii_isspace(line[i - 1]))
            return FALSE;
    }
    return length < KEY_BYTES_MAX;
}

static void read_title(const Reader *reader, const char *line)
{
    gsize length = strcspn(line, "]");
    g_autofree char *title = trim(line + 1, length - 1);

    if (line[length] == ']' && *title != '\0' && can_be_name(line, length) &&
        is_comment_or_empty(line + length + 1))
        reader->handler->section(reader->data, reader->line, title);
    else
        reader->handler->fault(reader->data, reader->line,
                               "a section's title is written [name], alone on its line");
}

static void read_entry(const Reader *reader, const char *line)
{
    gsize length = strcspn(line, "=:");
    g_autofree char *key = trim(line, length);

    if (line[length] != '\0' && *key != '\0' && can_be_name(line, length))
        reader->handler->entry(reader->data, reader->line, key, skip_space(line + length + 1));
    else
        reader->handler->fault(reader->data, reader->line,
                               "expected key = value, a [section] or a # comment");
}

static void read_line(const Reader *reader, const char *text)
{
    g_autofree char *line = trim(text, strlen(text));

    if (line[0] == '[')
        read_title(reader, line);
    else if (!is_comment_or_empty(line))
        read_entry(reader, line);
}

static GString *load(const char *path, const IniFileHandler *handler, void *data)
{
    GString *bytes = g_string_sized_new(FILE_BYTES_MAX + 1);
    FILE *file = fopen(path, "rbe");
    int problem = errno;

    if (file != NULL) {
        g_string_set_size(bytes, fread(bytes->str, 1, FILE_BYTES_MAX + 1, file));
        problem = ferror(file) ? errno : 0;
        fclose(file);
    }
    if (problem == 0 && bytes->len <= FILE_BYTES_MAX)
        return bytes;
    handler->fault(data, 0, problem != 0 ? g_strerror(problem) : "larger than 1 MiB");
    g_string_free(bytes, TRUE);
    return NULL;
}

/* NULL if the file is not text. */
static char *decode(const GString *bytes)
{
    if (g_str_has_prefix(bytes->str, "\xff\xfe") || g_str_has_prefix(bytes->str, "\xfe\xff"))
        return g_convert(bytes->str, (gssize)bytes->len, "UTF-8", "UTF-16", NULL, NULL, NULL);
    return strlen(bytes->str) == bytes->len ? g_strdup(bytes->str) : NULL;
}

void ini_file_read(const char *path, const IniFileHandler *handler, void *data)
{
    g_autoptr(GString) bytes = load(path, handler, data);
    if (bytes == NULL)
        return;

    g_autofree char *text = decode(bytes);
    if (text == NULL) {
        handler->fault(data, 0, "not a text file; save it as UTF-8");
        return;
    }

    Reader reader = {.handler = handler, .data = data};
    for (const char *at = text; *at != '\0';) {
        gsize length = strcspn(at, "\r\n");
        g_autofree char *line = g_strndup(at, length);

        reader.line++;
        if (g_utf8_validate(line, -1, NULL))
            read_line(&reader, line);
        else if (strchr("#;", *g_strchug(line)) == NULL)
            handler->fault(data, reader.line, "this line is not UTF-8; save the file as UTF-8");
        at += length;
        at += g_str_has_prefix(at, "\r\n") ? 2 : *at != '\0';
    }
}

static char *between(const char *value, const char *open, const char *close)
{
    if (!g_str_has_prefix(value, open))
        return NULL;

    const char *start = value + strlen(open);
    for (const char *end = strstr(start, close); end != NULL; end = strstr(end + 1, close)) {
        const char *rest = end + strlen(close);
        if (*rest == '\0' || (skip_space(rest) > rest && is_comment_or_empty(rest)))
            return g_strndup(start, (gsize)(end - start));
    }
    return NULL;
}

/* NULL if the value is not in quotes. */
static char *unquote(const char *value)
{
    static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    char *inner = NULL;

    for (gsize i = 0; i < G_N_ELEMENTS(quotes) && inner == NULL; i++)
        inner = between(value, quotes[i][0], quotes[i][1]);
    return inner;
}

gboolean ini_file_is_quoted(const char *value)
{
    g_autofree char *inner = unquote(value);

    return inner != NULL;
}

/* The space after a # tells a comment from a room called #games. */
static gboolean begins_comment(const char *at)
{
    return *at == ';' || (*at == '#' && (at[1] == '\0' || skip_space(at + 1) > at + 1));
}

char *ini_file_value(const char *value, gboolean verbatim)
{
    char *inner = unquote(value);

    if (inner != NULL)
        return inner;
    for (const char *at = value; !verbatim && *at != '\0'; at++) {
        if (g_ascii_isspace(*at) && begins_comment(at + 1))
            return trim(value, (gsize)(at - value));
    }
    return g_strdup(value);
}

const char *ini_file_next_mark(const char *text)
{
    while (*text != '\0') {
        const char *word = skip_space(text);
        if (word > text && (*word == '#' || *word == ';'))
            return word;
        text = word > text ? word : g_utf8_next_char(text);
    }
    return NULL;
}
