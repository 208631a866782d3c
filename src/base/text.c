#include "base/text.h"

#include <string.h>

enum {
    COMPARED_MAX = 64,
    INERT_MAX = 64, /* Addresses are shown as names too. */
    WORD_JOINER = 0x2060,
};

static gboolean is_line_break(gunichar c)
{
    return c == '\n' || c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029;
}

static gboolean is_forbidden(gunichar c)
{
    return c < 0x20 || (c >= 0x7f && c < 0xa0) || (c >= 0xfdd0 && c <= 0xfdef) ||
           (c & 0xfffe) == 0xfffe;
}

static gboolean is_printable_ascii(const char *text)
{
    while (*text >= ' ' && *text <= '~')
        text++;
    return *text == '\0';
}

char *text_clean(const char *bytes)
{
    if (is_printable_ascii(bytes))
        return g_strdup(bytes);

    g_autofree char *valid = g_utf8_make_valid(bytes, -1);
    GString *out = g_string_sized_new(strlen(valid));

    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c == '\r' && at[1] == '\n')
            continue;
        if (is_line_break(c))
            g_string_append_c(out, '\n');
        else if (c == '\t')
            g_string_append_c(out, ' ');
        else if (!is_forbidden(c))
            g_string_append_len(out, at, g_utf8_next_char(at) - at);
    }
    return g_string_free(out, FALSE);
}

/* Unicode's default ignorable code points, and the keycap mark. */
static gboolean is_invisible(gunichar c)
{
    return g_unichar_type(c) == G_UNICODE_FORMAT || c == 0x034f || c == 0x17b4 || c == 0x17b5 ||
           (c >= 0x180b && c <= 0x180f) || c == 0x2065 || c == 0x20e3 ||
           (c >= 0xfe00 && c <= 0xfe0f) || (c >= 0xfff0 && c <= 0xfff8) ||
           (c >= 0xe0000 && c <= 0xe0fff);
}

/* The Hangul fillers, the empty Braille cell and the null notehead are drawn as spaces. */
static gboolean is_blank(gunichar c)
{
    return g_unichar_isspace(c) || c == 0x115f || c == 0x1160 || c == 0x3164 || c == 0xffa0 ||
           c == 0x2800 || c == 0x1d159;
}

/* 0 for a character that is dropped. Unlike NFKC, this does not make "4²" into 42. */
static gunichar fold_char(gunichar c)
{
    if (c < 0x80)
        return c;
    if (is_invisible(c))
        return 0;
    if (c >= 0xff01 && c <= 0xff5e)
        return c - 0xff01 + '!';
    if (is_blank(c))
        return ' ';
    if (g_unichar_isdigit(c))
        return (gunichar)('0' + g_unichar_digit_value(c));
    if (c == 0x2212 || g_unichar_type(c) == G_UNICODE_DASH_PUNCTUATION)
        return '-';

    switch (c) {
    case 0x06d4: /* Arabic full stop */
    case 0x0964: /* danda */
    case 0x2026: /* ellipsis */
    case 0x3002: /* ideographic full stop */
        return '.';
    case 0x060c:
    case 0x3001:
        return ',';
    case 0x061f:
        return '?';
    case 0x2018:
    case 0x2019:
        return '\'';
    case 0x201c:
    case 0x201d:
    case 0x201e:
        return '"';
    default:
        return c;
    }
}

char *text_fold(const char *text)
{
    if (is_printable_ascii(text))
        return g_strdup(text);

    GString *out = g_string_sized_new(strlen(text));

    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        gunichar c = fold_char(g_utf8_get_char(text));
        if (c != 0)
            g_string_append_unichar(out, c);
    }
    return g_string_free(out, FALSE);
}

const char *text_skip_folded(const char *text, gsize length)
{
    for (gsize folded = 0; folded < length && *text != '\0'; text = g_utf8_next_char(text)) {
        gunichar c = fold_char(g_utf8_get_char(text));
        if (c != 0)
            folded += (gsize)g_unichar_to_utf8(c, NULL);
    }
    return text;
}

/* Most names are, and Unicode's tables would change nothing in them. */
static gboolean is_ascii_word(const char *text)
{
    while (g_ascii_isgraph(*text))
        text++;
    return *text == '\0';
}

char *text_key(const char *text)
{
    if (is_ascii_word(text))
        return g_ascii_strdown(text, -1);

    g_autofree char *folded = text_fold(text);
    g_autofree char *normal = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKC);
    g_autofree char *line = text_line(normal, G_MAXLONG);

    return g_utf8_casefold(line, -1);
}

gboolean text_is_alike(const char *one, const char *other)
{
    g_autofree char *one_key = text_key(one);
    g_autofree char *other_key = text_key(other);

    return strcmp(one_key, other_key) == 0;
}

gboolean text_has_words(const char *name, const char *words)
{
    g_autofree char *name_key = text_key(name);
    g_autofree char *words_key = text_key(words);
    g_autofree char *whole = g_strconcat(" ", name_key, " ", NULL);
    g_autofree char *part = g_strconcat(" ", words_key, " ", NULL);

    return strstr(whole, part) != NULL;
}

gboolean text_is_visible(const char *text)
{
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        if (!is_blank(c) && !is_invisible(c) && !g_unichar_ismark(c))
            return TRUE;
    }
    return FALSE;
}

/* Joiners and tags stay: emoji and several scripts are spelled with them. */
static gboolean is_unwanted_in_a_line(gunichar c)
{
    return g_unichar_type(c) == G_UNICODE_FORMAT && c != 0x200c && c != 0x200d && c < 0xe0020;
}

char *text_line(const char *text, glong max)
{
    if (is_ascii_word(text) && (glong)strlen(text) <= max)
        return g_strdup(text);

    g_autofree char *clean = text_clean(text);
    GString *out = g_string_new(NULL);
    gboolean gap = FALSE;
    glong count = 0;

    for (const char *at = clean; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (is_blank(c)) {
            gap = count > 0;
        } else if (!is_unwanted_in_a_line(c)) {
            count += gap ? 2 : 1;
            if (count > max) {
                g_string_append(out, "…");
                break;
            }
            if (gap)
                g_string_append_c(out, ' ');
            g_string_append_unichar(out, c);
            gap = FALSE;
        }
    }
    return g_string_free(out, FALSE);
}

static gboolean is_plain_name(const char *name)
{
    g_autofree char *folded = text_fold(name);

    for (const char *at = folded; *at != '\0'; at++) {
        gboolean starts_word = at == folded || at[-1] == ' ';
        if (g_ascii_ispunct(*at) && (starts_word || strchr("-_.'@", *at) == NULL))
            return FALSE;
    }
    return text_is_visible(folded);
}

char *text_quote(const char *line)
{
    /* Message styling begins only after a space, so an invisible character there disarms it. */
    GString *out = g_string_new("“");
    for (const char *at = line; *at != '\0'; at++) {
        if (at > line && at[-1] == ' ' && strchr("*_~`@", *at) != NULL)
            g_string_append_unichar(out, WORD_JOINER);
        g_string_append_c(out, *at);
    }
    g_string_append(out, "”");
    return g_string_free(out, FALSE);
}

char *text_inert(const char *name)
{
    g_autofree char *line = text_line(name, INERT_MAX);

    return is_plain_name(line) ? g_steal_pointer(&line) : text_quote(line);
}

static int decode(const char *text, gunichar out[COMPARED_MAX])
{
    int count = 0;

    for (; *text != '\0' && count < COMPARED_MAX; text = g_utf8_next_char(text))
        out[count++] = g_utf8_get_char(text);
    return count;
}

int text_distance(const char *a, const char *b)
{
    gunichar left[COMPARED_MAX];
    gunichar right[COMPARED_MAX];
    int rows = decode(a, left);
    int columns = decode(b, right);
    int cost[COMPARED_MAX + 1][COMPARED_MAX + 1] = {{0}};

    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + (left[i - 1] != right[j - 1]));
            if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

char *text_without_address(const char *name)
{
    GString *out = g_string_new(NULL);
    g_auto(GStrv) words = g_strsplit(name, " ", -1);

    for (char **word = words; *word != NULL; word++) {
        gboolean is_user_id = **word == '@' && strchr(*word, ':') != NULL;
        const char *start = *word + is_user_id;
        gsize sign = *start == '@';
        gsize length = sign + strcspn(start + sign, is_user_id ? ":@" : "@");
        g_string_append_printf(out, word > words ? " %.*s" : "%.*s", (int)length, start);
    }
    return g_string_free(out, FALSE);
}
