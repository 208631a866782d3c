#include "host/command/line.h"

#include <string.h>

#include "base/text.h"
#include "game/notation.h"
#include "host/core/codes.h"

#define CLOSING_MARKS " .!?,;:"

/* How a line is addressed to the bot by name. */
typedef enum {
    ADDRESS_NONE,
    ADDRESS_LOOSE, /* "ultra move 42", which may as well be "ultra is winning". */
    ADDRESS_COMMA, /* "ultra, move 42", which is how one speaks to an opponent too. */
    ADDRESS_CLEAR, /* "ultra: move 42" and "@ultra move 42" */
} Address;

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " ");
}

/* Joins the lines that are not quoted, and counts them. The result is cut just past the limit. */
static char *own_words(const char *text, int *lines)
{
    GString *out = g_string_new(NULL);
    int count = 0;

    while (*text != '\0' && count <= LINE_LENGTH_MAX) {
        const char *end = text + strcspn(text, "\n");
        const char *at = skip_spaces(text);
        if (*at != '>' && at < end) {
            if ((*lines)++ > 0)
                g_string_append_c(out, ' ');
            for (; at < end && count <= LINE_LENGTH_MAX; at = g_utf8_next_char(at), count++)
                g_string_append_len(out, at, g_utf8_next_char(at) - at);
        }
        text = end + (*end != '\0');
    }
    return g_string_free(out, FALSE);
}

static Address skip_address(const char **text, const char *own_name)
{
    g_autofree char *name = text_fold(own_name);
    const char *at = *text + (**text == '@');

    for (const char *want = name; *want != '\0'; want = g_utf8_next_char(want)) {
        if (g_unichar_tolower(g_utf8_get_char(at)) != g_unichar_tolower(g_utf8_get_char(want)))
            return ADDRESS_NONE;
        at = g_utf8_next_char(at);
    }

    const char *rest = skip_spaces(at);
    gboolean marked = *rest == ':' || *rest == ',';
    if (!marked && rest == at)
        return ADDRESS_NONE;

    gboolean clear = *rest == ':' || **text == '@';
    *text = skip_spaces(rest + marked);
    if (*rest == ',')
        return ADDRESS_COMMA;
    return clear ? ADDRESS_CLEAR : ADDRESS_LOOSE;
}

static gboolean skip_prefix(const char **text, const char *prefix)
{
    if (g_ascii_strncasecmp(*text, prefix, strlen(prefix)) != 0)
        return FALSE;
    *text = skip_spaces(*text + strlen(prefix));
    return TRUE;
}

/* Returns the number of the first "#7", or 0, and blanks it out. If the mark is optional, a number
 * that stands alone counts too. */
static int64_t take_game(char *arguments, gboolean mark_is_optional)
{
    char *start = arguments;

    while ((start = strchr(start, '#')) != NULL && start > arguments && start[-1] != ' ')
        start++;
    if (start == NULL && !mark_is_optional)
        return 0;

    const char *digits = start != NULL ? skip_spaces(start + 1) : arguments;
    const char *end = digits + strspn(digits, "0123456789");
    if (end == digits || (start != NULL ? g_ascii_isalnum(*end) : end[strspn(end, CLOSING_MARKS)]))
        return 0;

    int64_t game = g_ascii_strtoll(digits, NULL, 10);
    start = start != NULL ? start : arguments;
    memset(start, ' ', (gsize)(end - start));
    return game != 0 ? game : LINE_NO_SUCH_GAME;
}

/* In free text, only a "#7" at the very start names a game. Returns the rest. */
static const char *take_leading_game(Line *line, const char *text)
{
    const char *start = skip_spaces(text);
    gsize length = strcspn(start, " ");
    g_autofree char *word = g_strndup(start, length);

    line->game = take_game(word, FALSE);
    return line->game != 0 ? start + length : text;
}

static void trim(char *arguments)
{
    gsize length = strlen(arguments);

    while (length > 0 && strchr(CLOSING_MARKS, arguments[length - 1]) != NULL)
        length--;
    arguments[length] = '\0';
    g_strchug(arguments);
}

static guint count_words(const char *text)
{
    guint count = 0;

    for (; *(text = skip_spaces(text)) != '\0'; text += strcspn(text, " "))
        count++;
    return count;
}

/* "!move42" is a move, and "!set_topic" is another bot's. */
static gboolean word_ends(const char *at)
{
    return *at != '_' && *at != '-' && *at != '\'' && !g_unichar_isalpha(g_utf8_get_char(at));
}

/* A move with no command word: "!42", "!↙", and to the bot alone also "sw". */
static gboolean is_short_move(const char *text, gboolean to_bot)
{
    g_autofree char *rest = g_strdup(text);

    take_game(rest, FALSE);
    if (g_ascii_ispunct(*g_strchug(rest)) || (g_ascii_isalpha(*rest) && !to_bot))
        return FALSE;

    Notation move = notation_read(rest);
    return move.kind != NOTATION_EMPTY && move.kind != NOTATION_UNKNOWN && !move.everyday;
}

static gboolean is_question(const Line *line, const char *text)
{
    const char *mark = strchr(text, '?');

    if (mark == NULL || (line->command->flags & COMMAND_TAKES_MARKS) == 0)
        return mark != NULL;

    /* In "set prefix ?" the marks are a word of their own. */
    while (mark > text && g_ascii_ispunct(mark[-1]))
        mark--;
    return mark == text || mark[-1] != ' ';
}

/* With no prefix to vouch for it, a line must be a command and nothing else. */
static gboolean is_wholly_a_command(const Line *line, const char *text)
{
    if (is_question(line, text) && (line->command->flags & COMMAND_READS_ONLY) == 0)
        return FALSE;
    if ((line->command->flags & COMMAND_IS_MOVE) == 0)
        return count_words(line->arguments) <= line->command->bare_words ||
               ((line->command->flags & COMMAND_TAKES_CODE) && code_is_shaped(line->arguments));

    Notation move = notation_read(line->arguments);
    return !move.talk && move.kind != NOTATION_UNKNOWN;
}

/* "ultra, resign!" is a taunt and "name please" a question, though each is wholly a command. */
static gboolean is_doubtful(const Line *line, const char *text, Address address)
{
    if (line->command->flags & COMMAND_TAKES_TEXT)
        return address != ADDRESS_CLEAR;
    if (line->command->flags & COMMAND_IS_FINAL)
        return address == ADDRESS_LOOSE || address == ADDRESS_COMMA || strpbrk(text, "!?") != NULL;
    return (line->command->flags & COMMAND_TAKES_NAME) && address != ADDRESS_CLEAR &&
           g_unichar_islower(g_utf8_get_char(line->arguments));
}

static const char *read_command(Line *line, const char *text)
{
    const char *end = text;

    while (g_ascii_isalpha(*end))
        end++;
    line->word = g_ascii_strdown(text, end - text);
    line->command = word_ends(end) ? commands_find(line->word) : NULL;
    /* "top" is a command, and "top left" a move. */
    if ((line->command == NULL || strcmp(line->word, "top") == 0) &&
        is_short_move(text, line->to_bot)) {
        line->command = commands_find("move");
        return text;
    }
    return line->command != NULL ? end : text;
}

Line line_read(const char *text, const char *prefix, const char *own_name, gboolean direct)
{
    int lines = 0;
    g_autofree char *typed = own_words(text, &lines);
    g_autofree char *folded = text_fold(typed);
    const char *start = skip_spaces(folded);
    Address address = skip_address(&start, own_name);
    gboolean addressed = address == ADDRESS_COMMA || address == ADDRESS_CLEAR;
    Line line = {.kind = LINE_TALK, .to_bot = direct || addressed};
    gboolean prefixed = skip_prefix(&start, prefix) || (line.to_bot && skip_prefix(&start, "!"));

    if (!prefixed && !direct && address == ADDRESS_NONE)
        return line;

    const char *rest = read_command(&line, start);
    if (line.to_bot)
        line.kind = LINE_UNCLEAR;
    if (line.command == NULL) {
        if (prefixed && *line.word != '\0')
            line.kind = LINE_UNKNOWN;
        return line;
    }

    unsigned flags = line.command->flags;
    if (flags & COMMAND_TAKES_TEXT)
        rest = take_leading_game(&line, rest);
    line.verbatim = g_strstrip(g_strdup(text_skip_folded(typed, (gsize)(rest - folded))));
    line.arguments = g_strdup(skip_spaces(rest));
    if (flags & COMMAND_TAKES_GAME)
        line.game = take_game(line.arguments, (flags & COMMAND_IS_MOVE) == 0);
    trim(line.arguments);

    gboolean vouched = prefixed || (addressed && rest != start);
    if (!vouched && !is_wholly_a_command(&line, start))
        return line;
    if (!prefixed && is_doubtful(&line, start, address))
        line.kind = line.to_bot ? LINE_DOUBTFUL : LINE_TALK;
    else
        line.kind = g_utf8_strlen(typed, -1) > LINE_LENGTH_MAX ? LINE_TOO_LONG : LINE_COMMAND;
    return line;
}

/* Whatever one copy of the bot says to another, the answer is soon one of these. As long as they
 * get no answer in turn, two copies cannot go on for ever, however slow the network is. */
gboolean line_is_bots_complaint(const char *text)
{
    static const Sentence complaints[] = {SAY_UNCLEAR,  SAY_DOUBTFUL,      SAY_DID_YOU_MEAN,
                                          SAY_TOO_LONG, SAY_TOO_FAST,      SAY_NOT_ALLOWED,
                                          SAY_UNPROVEN, SAY_UNPROVEN_CODE, SAY_NOT_SAVED};
    int lines = 0;
    g_autofree char *words = own_words(text, &lines);

    for (gsize i = 0; i < G_N_ELEMENTS(complaints) && lines == 1; i++) {
        if (lang_ends_in(words, complaints[i]))
            return TRUE;
    }
    return FALSE;
}

gboolean line_is_arrow(const char *text)
{
    g_autofree char *folded = text_fold(text);

    return g_utf8_strlen(folded, -1) == 1 && (guchar)*folded > 127 &&
           notation_read(folded).kind == NOTATION_SQUARE;
}

void line_clear(Line *line)
{
    g_free(line->word);
    g_free(line->arguments);
    g_free(line->verbatim);
}
