#include "lang/lang.h"

#include <inttypes.h>
#include <stddef.h>
#include <string.h>

#include "base/world.h"
#include "lang/typed.h"

typedef struct {
    const char *one;
    const char *many; /* NULL unless it is a plural. */
} Forms;

static const Forms catalogue[SENTENCE_COUNT] = {
    [SAY_NOTHING] = {"", NULL},
#define SENTENCE(name, text) [name] = {text, NULL},
#define PLURAL(name, one, many) [name] = {one, many},
#include "lang/sentences/all.inc"
#undef SENTENCE
#undef PLURAL
};

typedef enum {
    ARGUMENT_NUMBER,
    ARGUMENT_SIGNED,
    ARGUMENT_GAME,
    ARGUMENT_DURATION,
    ARGUMENT_SPAN,
    ARGUMENT_BOARD,
    ARGUMENT_SQUARE,
    ARGUMENT_SIDE,
    ARGUMENT_COMMAND,
    ARGUMENT_TEXT,
} ArgumentKind;

typedef struct {
    const char *name;
    gsize offset;
    ArgumentKind kind;
} Argument;

/* clang-format off */
#define ARGUMENT(field, kind) {#field, offsetof(Phrase, field), ARGUMENT_##kind}
/* clang-format on */

static const Argument arguments[] = {
    ARGUMENT(game, GAME),          ARGUMENT(count, NUMBER),      ARGUMENT(total, NUMBER),
    ARGUMENT(cell, NUMBER),        ARGUMENT(other_cell, NUMBER), ARGUMENT(move, NUMBER),
    ARGUMENT(from, NUMBER),        ARGUMENT(to, NUMBER),         ARGUMENT(won, NUMBER),
    ARGUMENT(lost, NUMBER),        ARGUMENT(drawn, NUMBER),      ARGUMENT(rating, NUMBER),
    ARGUMENT(gain, SIGNED),        ARGUMENT(duration, DURATION), ARGUMENT(board, BOARD),
    ARGUMENT(other_board, BOARD),  ARGUMENT(square, SQUARE),     ARGUMENT(side, SIDE),
    ARGUMENT(name, TEXT),          ARGUMENT(other, TEXT),        ARGUMENT(command, COMMAND),
    ARGUMENT(direct_prefix, TEXT), ARGUMENT(code, TEXT),         ARGUMENT(list, TEXT),
    ARGUMENT(terms, TEXT),         ARGUMENT(date, TEXT),         ARGUMENT(text, TEXT),
    ARGUMENT(mark, TEXT),          ARGUMENT(link, TEXT),         ARGUMENT(span, SPAN),
};

static void append_phrase(GString *out, Audience audience, const Phrase *phrase);

/* Rounded down. */
static void append_duration(GString *out, Audience audience, int64_t duration)
{
    int64_t hours = duration / HOUR;

    if (hours >= 48)
        append_phrase(out, audience,
                      PHRASE(hours % 24 != 0 ? SAY_DAYS_AND_HOURS : SAY_DAYS, .count = hours / 24,
                             .total = hours % 24));
    else if (hours >= 2)
        append_phrase(out, audience, PHRASE(SAY_HOURS, .count = hours));
    else
        append_phrase(out, audience, PHRASE(SAY_MINUTES, .count = MAX(duration, 0) / MINUTE));
}

static void append_span(GString *out, Audience audience, int64_t span)
{
    if (span < 2 * MINUTE || (span < HOUR && span % MINUTE != 0))
        append_phrase(out, audience, PHRASE(SAY_SECONDS, .count = span / SECOND));
    else
        append_duration(out, audience, span);
}

static Sentence name_of_square(int square)
{
    return (Sentence)(SAY_TOP_LEFT + square);
}

static Sentence name_of_board(int board)
{
    Sentence name = name_of_square(board);

    if (name == SAY_LEFT_SQUARE)
        return SAY_LEFT_BOARD;
    return name == SAY_RIGHT_SQUARE ? SAY_RIGHT_BOARD : name;
}

/* "seek 5+3 casual" is a command's word, and then options and other things. */
static void append_command(GString *out, Audience audience, const char *command)
{
    g_auto(GStrv) words = g_strsplit(command, " ", -1);

    for (char **word = words; *word != NULL; word++) {
        g_autofree char *taught =
            typed_to_teach(audience.language, word == words ? TYPED_COMMAND : TYPED_OPTION, *word);
        g_string_append_printf(out, word == words ? "%s" : " %s", taught);
    }
}

static void append_value(GString *out, Audience audience, ArgumentKind kind, const void *value)
{
    switch (kind) {
    case ARGUMENT_NUMBER:
        g_string_append_printf(out, "%" PRId64, *(const int64_t *)value);
        break;
    case ARGUMENT_SIGNED:
        g_string_append_printf(out, "%+" PRId64, *(const int64_t *)value);
        break;
    case ARGUMENT_GAME:
        g_string_append_printf(out, "#%" PRId64, *(const int64_t *)value);
        break;
    case ARGUMENT_DURATION:
        append_duration(out, audience, *(const int64_t *)value);
        break;
    case ARGUMENT_SPAN:
        append_span(out, audience, *(const int64_t *)value);
        break;
    case ARGUMENT_BOARD:
        append_phrase(out, audience, PHRASE(name_of_board(*(const int *)value)));
        break;
    case ARGUMENT_SQUARE:
        append_phrase(out, audience, PHRASE(name_of_square(*(const int *)value)));
        break;
    case ARGUMENT_SIDE:
        g_string_append_c(out, side_letter(*(const Side *)value));
        break;
    case ARGUMENT_COMMAND:
        append_command(out, audience, *(const char *const *)value);
        break;
    case ARGUMENT_TEXT:
        g_string_append(out, *(const char *const *)value);
        break;
    }
}

static void append_argument(GString *out, Audience audience, const Phrase *phrase, const char *name)
{
    if (strcmp(name, "prefix") == 0) {
        g_string_append(out, audience.prefix);
        return;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(arguments); i++) {
        if (strcmp(name, arguments[i].name) == 0) {
            append_value(out, audience, arguments[i].kind,
                         (const char *)phrase + arguments[i].offset);
            return;
        }
    }
    g_critical("a sentence has the unknown argument {%s}", name);
}

/* Copies the text up to the next argument, moves past that, and returns its name, to be freed. NULL
 * at the end. */
static char *copy_until_argument(GString *out, const char **pattern)
{
    const char *open = *pattern + strcspn(*pattern, "{");
    const char *close = strchr(open, '}');

    g_string_append_len(out, *pattern, open - *pattern);
    if (close == NULL)
        return NULL;
    *pattern = close + 1;
    return g_strndup(open + 1, (gsize)(close - open - 1));
}

static const char *pattern_of(const Language *language, Sentence sentence, int64_t count)
{
    const Forms *english = &catalogue[sentence];
    const char *pattern =
        language != NULL && language->sentences != NULL ? language->sentences[sentence] : NULL;

    if (pattern == NULL)
        return english->many != NULL && count != 1 ? english->many : english->one;
    if (english->many != NULL) {
        for (unsigned long form = language->plural_form((unsigned long)count); form > 0; form--)
            pattern += strlen(pattern) + 1;
    }
    return pattern;
}

static void append_phrase(GString *out, Audience audience, const Phrase *phrase)
{
    const char *pattern = pattern_of(audience.language, phrase->sentence, phrase->count);

    for (char *name; (name = copy_until_argument(out, &pattern)) != NULL; g_free(name))
        append_argument(out, audience, phrase, name);
}

char *lang_format(Audience audience, const Phrase *phrase)
{
    GString *out = g_string_new(NULL);

    append_phrase(out, audience, phrase);
    return g_string_free(out, FALSE);
}

const char *lang_pattern(Audience audience, Sentence sentence)
{
    return pattern_of(audience.language, sentence, 1);
}

char *lang_option(Audience audience, const char *english)
{
    return typed_to_teach(audience.language, TYPED_OPTION, english);
}

char *lang_list(Audience audience, const char *const *items, Sentence conjunction)
{
    g_auto(Prose) start = prose_new(audience);

    if (items[0] == NULL || items[1] == NULL)
        return g_strdup(items[0] != NULL ? items[0] : "");
    for (; items[1] != NULL; items++)
        prose_add_text(&start, ", ", *items);
    return lang_text(audience, conjunction, .list = start.text->str, .text = *items);
}

char *lang_capitalise(const char *text)
{
    GString *out = g_string_new(NULL);

    for (; g_str_has_prefix(text, "¿") || g_str_has_prefix(text, "¡");
         text = g_utf8_next_char(text))
        g_string_append_unichar(out, g_utf8_get_char(text));
    if (*text != '\0') {
        g_string_append_unichar(out, g_unichar_totitle(g_utf8_get_char(text)));
        g_string_append(out, g_utf8_next_char(text));
    }
    return g_string_free(out, FALSE);
}

static gboolean ends_in_form(const char *folded_line, const char *pattern)
{
    g_autoptr(GString) glob = g_string_new("*");

    for (char *name; (name = copy_until_argument(glob, &pattern)) != NULL; g_free(name))
        g_string_append_c(glob, '*');

    g_autofree char *folded_glob = g_utf8_casefold(glob->str, -1);
    return g_pattern_match_simple(folded_glob, folded_line);
}

gboolean lang_ends_in(const char *line, Sentence sentence)
{
    /* Between them, these call for each form of a plural in every language. */
    static const int counts[] = {1, 0, 2, 3, 5, 11, 100};
    g_autofree char *folded = g_strchomp(g_utf8_casefold(line, -1));

    for (const Language *language = languages; language->code != NULL; language++) {
        for (gsize i = 0; i < (catalogue[sentence].many != NULL ? G_N_ELEMENTS(counts) : 1); i++) {
            if (ends_in_form(folded, pattern_of(language, sentence, counts[i])))
                return TRUE;
        }
    }
    return FALSE;
}

Prose prose_new(Audience audience)
{
    return (Prose){audience, g_string_new(NULL)};
}

char *prose_take(Prose *prose)
{
    return g_string_free(g_steal_pointer(&prose->text), FALSE);
}

void prose_clear(Prose *prose)
{
    if (prose->text != NULL)
        g_free(prose_take(prose));
}

void prose_add_text(Prose *prose, const char *gap, const char *text)
{
    if (prose->text->len > 0 && *text != '\0')
        g_string_append(prose->text, gap);
    g_string_append(prose->text, text);
}

void prose_add_option(Prose *prose, const char *gap, const char *english)
{
    g_autofree char *word = lang_option(prose->audience, english);

    prose_add_text(prose, gap, word);
}

void prose_add_phrase(Prose *prose, const char *gap, const Phrase *phrase)
{
    g_autofree char *text = lang_format(prose->audience, phrase);

    prose_add_text(prose, gap, text);
}
