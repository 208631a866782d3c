#include "host/command/line.h"

#include <string.h>

#include "base/text.h"
#include "game/notation.h"
#include "host/command/markup.h"
#include "host/command/other_languages.h"
#include "host/core/codes.h"
#include "lang/typed.h"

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

/* Moves past "@ultra" after a command's word, as Telegram writes it. Returns FALSE if it names
 * another bot. */
static gboolean skip_bots_name(const char **text, const char *own_name)
{
    g_autofree char *spaced = g_strconcat(*text, " ", NULL);
    const char *rest = spaced;

    if (**text != '@' || !g_unichar_isalpha(g_utf8_get_char(*text + 1)))
        return TRUE;
    if (skip_address(&rest, own_name) == ADDRESS_NONE)
        return FALSE;
    *text += MIN((gsize)(rest - spaced), strlen(*text));
    return TRUE;
}

/* Whether the text begins like "/move@ultra". */
static gboolean names_a_bot(const char *text)
{
    gsize length = strcspn(text, " @");

    return *text == '/' && length > 1 && text[length] == '@';
}

static gboolean skip_prefix(const char **text, const char *prefix)
{
    if (g_ascii_strncasecmp(*text, prefix, strlen(prefix)) != 0)
        return FALSE;
    *text = skip_spaces(*text + strlen(prefix));
    return TRUE;
}

/* Moves past the mark that opens a Spanish question or exclamation. The one that closes it still
 * shows what it is. */
static const char *skip_opening_mark(const char *text)
{
    gboolean has_both = (g_str_has_prefix(text, "¿") && strchr(text, '?') != NULL) ||
                        (g_str_has_prefix(text, "¡") && strchr(text, '!') != NULL);

    return has_both ? g_utf8_next_char(text) : text;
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
static gboolean is_short_move(const char *text, const Language *language, gboolean to_bot)
{
    g_autofree char *rest = words_spell_move(text, language);

    take_game(rest, FALSE);
    if (g_ascii_ispunct(*g_strchug(rest)) || (g_ascii_isalpha(*rest) && !to_bot))
        return FALSE;

    /* These two compass names are everyday words in many languages, such as the German for "nope".
     */
    if (language != NULL && language != ENGLISH &&
        g_regex_match_simple("^[ns]e\\W*$", rest, G_REGEX_CASELESS, 0))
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

/* Talk must not do what cannot be undone, so such a command runs neither from an example nor from a
 * mere reply. */
static gboolean is_unsafe(const Line *line)
{
    return (line->command->flags & (COMMAND_IS_FINAL | COMMAND_IS_LASTING)) &&
           (line->in_code || line->is_tentative);
}

/* Sets the line's word and command, and returns the text after the word. */
static const char *read_word(Line *line, const char *text, const Language *language)
{
    const char *end = typed_word_end(text);
    TypedMatch own = typed_match(language, TYPED_COMMAND, text);

    line->word = g_utf8_strdown(text, end - text);
    line->command = word_ends(end) ? commands_find(line->word) : NULL;
    if (line->command == NULL && own.english != NULL && word_ends(text + own.length)) {
        line->command = commands_find(own.english);
        line->rival = own.rival != NULL ? commands_find(own.rival) : NULL;
        end = text + own.length;
    }
    /* "top" is a command, and "top left" a move. */
    if ((line->command == NULL || strcmp(line->word, "top") == 0) &&
        is_short_move(text, language, line->to_bot || line->is_tentative)) {
        line->command = commands_find("move");
        return text;
    }
    return end;
}

static void translate_arguments(Line *line, const Language *language)
{
    unsigned flags = line->command->flags;

    if ((flags & (COMMAND_IS_MOVE | COMMAND_TAKES_OPTIONS)) == 0)
        return;

    g_autofree char *typed = line->arguments;
    line->arguments =
        flags & COMMAND_IS_MOVE
            ? words_spell_move(typed, language)
            : typed_in_english(language, TYPED_COMMAND | TYPED_OPTION | TYPED_UNIT, typed);
}

/* `rest` is the folded text after the command's word. */
static void read_arguments(Line *line, const char *rest, const Language *language)
{
    unsigned flags = line->command->flags;

    line->arguments = g_strdup(skip_spaces(rest));
    if (flags & COMMAND_IS_MOVE)
        markup_unwrap(line->arguments);
    if ((flags & (COMMAND_TAKES_TEXT | COMMAND_TAKES_NAME | COMMAND_TAKES_MARKS)) == 0) {
        line->in_code |= strchr(line->arguments, '`') != NULL;
        markup_unwrap_words(line->arguments);
    }
    if (flags & COMMAND_TAKES_GAME)
        line->game =
            take_game(line->arguments, (flags & (COMMAND_IS_MOVE | COMMAND_TAKES_NUMBER)) == 0);
    if (flags & COMMAND_TAKES_COURTESY)
        words_drop_courtesies(g_strchug(line->arguments), language);
    trim(line->arguments);
    translate_arguments(line, language);
}

/* One line of text on its way to being read. */
typedef struct {
    char *typed;
    char *folded;
    const char *start; /* In `folded`, after the address and the prefix. */
    Address address;
    gboolean prefixed;
} Reading;

static void reading_clear(Reading *reading)
{
    g_free(reading->typed);
    g_free(reading->folded);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

/* Takes the marks off a command that is wholly emphasised, or code. */
static void unwrap(Reading *reading, Line *line, const char *prefix)
{
    gsize offset = (gsize)(reading->start - reading->folded);
    char *typed = reading->typed + (text_skip_folded(reading->typed, offset) - reading->typed);
    gboolean has_backtick = memchr(typed, '`', strspn(typed, " *_`")) != NULL;

    if (g_str_has_prefix(reading->start, prefix) || markup_unwrap(typed) == 0)
        return;
    line->in_code |= has_backtick;
    g_free(reading->folded);
    reading->folded = text_fold(reading->typed);
    reading->start = skip_spaces(reading->folded + offset);
}

/* Reads up to the command's word, and sets who the line is for. */
static Reading read_opening(Line *line, const char *text, const LineContext *context)
{
    Reading reading = {.typed = g_strdup(text), .folded = text_fold(text)};

    reading.start = skip_spaces(reading.folded);
    unwrap(&reading, line, context->prefix);
    reading.address = skip_address(&reading.start, context->own_name);
    unwrap(&reading, line, context->prefix);
    line->to_bot =
        context->direct || reading.address == ADDRESS_COMMA || reading.address == ADDRESS_CLEAR;

    gboolean takes_slash = line->to_bot || names_a_bot(reading.start);
    reading.prefixed = skip_prefix(&reading.start, context->prefix) ||
                       (line->to_bot && skip_prefix(&reading.start, "!")) ||
                       (takes_slash && skip_prefix(&reading.start, "/"));
    if (!reading.prefixed)
        reading.start = skip_opening_mark(reading.start);
    line->is_tentative = context->replies_to_bot && !line->to_bot && !reading.prefixed;
    return reading;
}

/* A remark is for the bot if the line is, if it has the bot's name, or if it may answer a question
 * of the bot's. */
static gboolean read_remark(Line *line, const Reading *reading, const LineContext *context)
{
    gboolean named = FALSE;
    Remark remark = words_read_remark(reading->start, context->language, context->own_name, &named);

    if (remark == REMARK_NONE || (line->in_code && !line->to_bot))
        return FALSE;
    /* In a room, "ultra" and "yes ultra" are as likely said of the bot as to it. */
    named = (named || reading->address == ADDRESS_LOOSE) && remark < REMARK_GIVE_UP &&
            !text_is_alike(reading->start, context->own_name);
    if (!line->to_bot && !named && !(line->is_tentative && remark >= REMARK_YES))
        return FALSE;
    line->kind = LINE_REMARK;
    line->remark = remark;
    return TRUE;
}

static void read_bare_move(Line *line, const char *typed, const Language *language)
{
    g_autofree char *text = words_spell_move(typed, language);
    Notation move = notation_read(text);

    if (line->in_code || strpbrk(text, "#?") != NULL || !is_short_move(typed, language, TRUE) ||
        move.talk)
        return;
    line->kind = LINE_BARE;
    line->command = commands_find("move");
    line->arguments = g_strdup(text);
    line->verbatim = g_strdup(typed);
}

/* The kind of a line whose command and arguments have been read. `has_word` is false for a move
 * such as "42". */
static LineKind judge(const Line *line, const Reading *reading, gboolean has_word)
{
    gboolean addressed = reading->address == ADDRESS_COMMA || reading->address == ADDRESS_CLEAR;
    gboolean vouched = reading->prefixed || (addressed && has_word);

    if (!vouched && !is_wholly_a_command(line, reading->start))
        return line->to_bot ? LINE_UNCLEAR : LINE_TALK;
    if (is_unsafe(line) ||
        (!reading->prefixed && is_doubtful(line, reading->start, reading->address)))
        return line->to_bot ? LINE_DOUBTFUL : LINE_TALK;
    return g_utf8_strlen(reading->typed, -1) > LINE_LENGTH_MAX ? LINE_TOO_LONG : LINE_COMMAND;
}

static void read_command(Line *line, const Reading *reading, const LineContext *context)
{
    const char *rest = read_word(line, reading->start, context->language);
    gboolean has_word = rest != reading->start;
    gboolean names_bot = has_word && *rest == '@';

    if (reading->prefixed && names_bot && !skip_bots_name(&rest, context->own_name))
        return;
    line->to_bot |= reading->prefixed && names_bot;
    if (line->command == NULL) {
        if (line->to_bot)
            line->kind = LINE_UNCLEAR;
        if (reading->prefixed && *line->word != '\0')
            line->kind = LINE_UNKNOWN;
        return;
    }
    if (line->command->flags & COMMAND_TAKES_TEXT)
        rest = take_leading_game(line, rest);
    line->verbatim =
        g_strstrip(g_strdup(text_skip_folded(reading->typed, (gsize)(rest - reading->folded))));
    read_arguments(line, rest, context->language);
    line->kind = judge(line, reading, has_word);
    if (line->kind == LINE_COMMAND && line->rival != NULL)
        line->kind = LINE_AMBIGUOUS;
}

/* "set language" is understood in every language, or nobody could get out of one. Other bots may
 * have a "language" command, so that alone is ours only with a language that we speak. */
static void read_choice_of_language(Line *line, const Reading *reading)
{
    const char *rest =
        reading->prefixed || line->to_bot ? other_languages_skip_setting(reading->start) : NULL;

    /* "!english" is all that someone needs to guess. */
    if (rest == NULL && reading->prefixed && other_languages_is_name(reading->start))
        rest = reading->start;
    if (rest == NULL)
        return;

    g_autofree char *value = g_strdup(rest);
    const char *second_word = skip_spaces(typed_word_end(reading->start));
    gboolean has_set = other_languages_skip_setting(second_word) == rest;
    for (const Language *language = languages; language->code != NULL; language++)
        words_drop_courtesies(value, language);
    trim(value);
    if (language_find(value) == NULL &&
        !(reading->prefixed ? has_set || line->to_bot : count_words(value) <= 1))
        return;
    g_free(line->arguments);
    g_free(line->verbatim);
    line->kind = LINE_COMMAND;
    line->command = commands_find("set");
    line->arguments = g_strconcat("language ", value, NULL);
    line->verbatim = g_strdup(line->arguments);
}

/* A command of the chat's own language comes before a remark that is spelled the same. */
static gboolean is_own_command(const char *text, const Language *language)
{
    TypedMatch match = typed_match(language, TYPED_COMMAND, text);

    return match.english != NULL &&
           text[match.length + strspn(text + match.length, " .")] == '\0' &&
           words_read_remark(text, ENGLISH, "", &(gboolean){0}) == REMARK_NONE;
}

/* In a room, a word as short as "w" is more likely another bot's command. */
static gboolean is_only_directions(const Line *line, const char *text, const Language *language)
{
    g_autofree char *english = words_spell_move(text, language);
    Notation move = notation_read(english);

    return (move.kind == NOTATION_SQUARE || move.kind == NOTATION_PAIR) && !move.talk &&
           (line->to_bot || strlen(text) > strlen("sw"));
}

/* Gives a second reading to a line that is no command. */
static void read_unknown(Line *line, const Reading *reading, const LineContext *context)
{
    g_autofree char *text = g_strdup(reading->start);
    Remark remark = words_read_remark(text, context->language, context->own_name, &(gboolean){0});

    trim(text);
    /* Such as "/start", and "!who is ahead". */
    if (line->kind == LINE_UNKNOWN && line->to_bot && read_remark(line, reading, context))
        return;
    if (line->kind == LINE_UNKNOWN && remark == REMARK_WHO_LEADS) {
        line->kind = LINE_REMARK;
        line->remark = remark;
    } else if (is_only_directions(line, text, context->language)) {
        line->kind = LINE_DIRECTION;
        line->verbatim = g_steal_pointer(&text);
    } else if (other_languages_have_first_word(text, TRUE)) {
        line->kind = LINE_FOREIGN;
        line->verbatim = g_steal_pointer(&text);
    } else if (line->kind == LINE_UNKNOWN) {
        line->remark = remark;
        line->is_one_word = count_words(text) == 1;
    }
}

static Line read_one(const char *text, const LineContext *context)
{
    Line line = {.kind = LINE_TALK, .in_code = context->in_code};
    g_auto(Reading) reading = read_opening(&line, text, context);

    if (!reading.prefixed && !is_own_command(reading.start, context->language) &&
        read_remark(&line, &reading, context))
        return line;
    if (reading.prefixed || line.to_bot || line.is_tentative || reading.address != ADDRESS_NONE)
        read_command(&line, &reading, context);
    else
        read_bare_move(&line, reading.start, context->language);
    if ((line.command == NULL || line.command == commands_find("set")) &&
        g_utf8_strlen(text, -1) <= LINE_LENGTH_MAX)
        read_choice_of_language(&line, &reading);
    if (line.command == NULL && (line.kind == LINE_UNKNOWN || line.kind == LINE_UNCLEAR))
        read_unknown(&line, &reading, context);
    return line;
}

static Line read_joined(char **lines, guint count, const LineContext *context)
{
    char *next = g_steal_pointer(&lines[count]);
    g_autofree char *text = g_strjoinv(" ", lines);

    lines[count] = next;
    return read_one(text, context);
}

/* Finds the first line after the first that is a command even in a room. Returns its index, or 0.
 */
static guint find_later_command(char **lines, LineContext context, const Command **command)
{
    context.direct = context.replies_to_bot = FALSE;
    for (guint i = 1; lines[0] != NULL && lines[i] != NULL; i++) {
        g_auto(Line) later = read_one(lines[i], &context);
        *command = later.command;
        if (later.kind == LINE_COMMAND)
            return i;
    }
    return 0;
}

Line line_read(const char *text, LineContext context)
{
    g_auto(GStrv) lines = markup_own_lines(text, LINE_LENGTH_MAX, &context.in_code);
    const Command *second = NULL;
    guint cut = find_later_command(lines, context, &second);
    Line whole = read_joined(lines, g_strv_length(lines), &context);

    if (cut == 0 || whole.kind == LINE_TOO_LONG)
        return whole;

    /* Of two moves the second may be a correction, so they are read together and refused. */
    Line first = read_joined(lines, cut, &context);
    if (first.kind == LINE_COMMAND &&
        (first.command->flags & second->flags & COMMAND_IS_MOVE) == 0) {
        first.second = second;
        line_clear(&whole);
        return first;
    }
    if (whole.kind == LINE_TALK || whole.kind == LINE_UNCLEAR) {
        whole.kind = LINE_BURIED;
        whole.command = second;
    }
    line_clear(&first);
    return whole;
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
