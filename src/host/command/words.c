#include "host/command/words.h"

#include <string.h>

#include <math.h>

#include "game/notation.h"
#include "lang/typed.h"

#define THUMB_UP "👍"
#define THUMB_DOWN "👎"
#define WAVE "👋"

static const char *const greetings[] = {
    "hi",           "hello",          "hey",          "hiya",  "heya", "howdy", "yo", "greetings",
    "good morning", "good afternoon", "good evening", "start", NULL};

static const char *const courtesies[] = {
    "please",    "pls",      "plz", "thanks", "thank you", "thx",     "ty",    "cheers",
    "good luck", "have fun", "gl",  "hf",     "glhf",      "lets go", "sorry", NULL};

/* Each list has a | on both sides of every phrase. */
static const char *const remarks[] = {
    [REMARK_HOW] = "|how|what|huh|what now|instructions|i dont understand|im lost|im new|",
    [REMARK_PLAY] =
        ("|lets play|lets play a game|lets go|lets start|new game|start a game|start game|"
         "play a game|play with me|wanna play|want to play|i want to play|i wanna play|"
         "can we play|can i play|shall we play|game|"),
    [REMARK_AGAIN] = ("|again|play again|lets play again|one more|one more game|once more|another|"
                      "another one|another game|"),
    [REMARK_TEACH_ME] =
        "|teach me|teach me to play|teach me how to play|lesson|learn to play|i want to learn|",
    [REMARK_WHO_LEADS] =
        ("|who is ahead|whos ahead|who is winning|whos winning|who is leading|whos leading|"
         "who leads|am i winning|am i ahead|"),
    [REMARK_GOOD_GAME] = "|gg|ggs|ggwp|gg wp|wp|good game|well played|nice game|great game|",
    [REMARK_THANKS] = "|thanks|thank you|thx|ty|cheers|bye|goodbye|",
    [REMARK_GIVE_UP] =
        "|give up|i give up|i resign|surrender|i surrender|quit|i quit|exit|stop|skip|",
    [REMARK_YES] = "|yes|y|yeah|yep|yup|sure|of course|",
    [REMARK_NO] = "|no|nope|nah|not now|",
    [REMARK_OKAY] = "|ok|okay|",
};

/* Whatever follows one of these, the line asks how to play. */
static const char *const questions[] = {
    "how do",      "how does",  "how to",         "how can",  "how is this played", "what is this",
    "whats this",  "what do i", "what do you do", "what can", "what are the rules", "what are you",
    "who are you", NULL};

/* The words of a text in lower case, with one space between them and no apostrophes. To be freed.
 */
static char *plain_words(const char *text)
{
    GString *out = g_string_new(NULL);
    gboolean gap = FALSE;

    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        if (g_unichar_isalnum(c)) {
            if (gap && out->len > 0)
                g_string_append_c(out, ' ');
            g_string_append_unichar(out, g_unichar_tolower(c));
        }
        gap = c == '\'' ? gap : !g_unichar_isalnum(c);
    }
    return g_string_free(out, FALSE);
}

/* Each of these removes one of the phrases from plain words, and returns whether it found one. */
static gboolean drop_first(char *words, const char *const *phrases)
{
    for (; *phrases != NULL; phrases++) {
        gsize length = strlen(*phrases);
        if (length > 0 && g_str_has_prefix(words, *phrases) &&
            (words[length] == ' ' || words[length] == '\0')) {
            g_strchug(memset(words, ' ', length));
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean drop_last(char *words, const char *const *phrases)
{
    for (; *phrases != NULL; phrases++) {
        if (**phrases == '\0' || !g_str_has_suffix(words, *phrases))
            continue;

        char *start = words + strlen(words) - strlen(*phrases);
        if (start == words || start[-1] == ' ') {
            *start = '\0';
            g_strchomp(words);
            return TRUE;
        }
    }
    return FALSE;
}

static Remark find_remark(const char *words)
{
    g_autofree char *phrase = g_strconcat("|", words, "|", NULL);

    for (Remark remark = REMARK_NONE; remark < G_N_ELEMENTS(remarks); remark++) {
        if (remarks[remark] != NULL && strstr(remarks[remark], phrase) != NULL)
            return remark;
    }
    return REMARK_NONE;
}

/* For a text that has no letters. */
static Remark read_sign(const char *text)
{
    if (g_str_has_prefix(text, THUMB_UP) && strstr(text, THUMB_DOWN) == NULL)
        return REMARK_OKAY;
    if (g_str_has_prefix(text, THUMB_DOWN) && strstr(text, THUMB_UP) == NULL)
        return REMARK_THUMB_DOWN;
    if (*text == '?' && text[strspn(text, "? ")] == '\0')
        return REMARK_HOW;
    return g_str_has_prefix(text, WAVE) ? REMARK_HELLO : REMARK_NONE;
}

static Remark read_words(char *words)
{
    gboolean greets = FALSE;

    while (drop_first(words, greetings))
        greets = TRUE;

    Remark remark = find_remark(words);

    if (greets && (*words == '\0' || strcmp(words, "there") == 0))
        return REMARK_HELLO;
    while (remark == REMARK_NONE && drop_last(words, courtesies))
        remark = find_remark(words);
    return remark == REMARK_NONE && drop_first(words, questions) ? REMARK_HOW : remark;
}

/* Plain words, with a language's own remarks and courtesies in English. To be freed. */
static char *english_words(const char *text, const Language *language)
{
    g_autofree char *with_remarks = typed_in_english(language, TYPED_REMARK, text);
    g_autofree char *english = typed_in_english(language, TYPED_COURTESY, with_remarks);

    return plain_words(english);
}

static Remark read_remark_in(const char *text, const Language *language, const char *own_name,
                             gboolean *named)
{
    g_autofree char *words = english_words(text, language);
    g_autofree char *name = english_words(own_name, language);
    const char *const names[] = {name, NULL};

    if (*words == '\0')
        return read_sign(text);
    *named = drop_last(words, names) || drop_first(words, names);
    return *words == '\0' ? REMARK_HELLO : read_words(words);
}

Remark words_read_remark(const char *text, const Language *language, const char *own_name,
                         gboolean *named)
{
    Remark remark = read_remark_in(text, ENGLISH, own_name, named);

    if (remark == REMARK_NONE && language != ENGLISH)
        remark = read_remark_in(text, language, own_name, named);
    /* "yes?" answers nothing. */
    return remark >= REMARK_YES && (strchr(text, '?') != NULL || strstr(text, "¿") != NULL)
               ? REMARK_NONE
               : remark;
}

/* Whether a text holds nothing but courtesies, emoji and smileys. */
static gboolean is_courtesy(const char *text, const Language *language)
{
    g_autofree char *words = english_words(text, language);

    while (drop_last(words, courtesies))
        continue;
    return *words == '\0' && *text != '#';
}

void words_drop_courtesies(char *arguments, const Language *language)
{
    for (char *at = arguments; *at != '\0'; at++) {
        if ((at == arguments || at[-1] == ' ') && is_courtesy(at, language)) {
            while (at > arguments && strchr(" ,", at[-1]) != NULL)
                at--;
            *at = '\0';
            return;
        }
    }
}

/* "left top right" is the top-right cell of the left-hand board. But other languages may also call
 * a corner "left top". */
static gboolean has_two_readings(const char *english)
{
    return g_regex_match_simple("^[^a-z]*(left|right) +(top|bottom) +(left|right)\\b", english, 0,
                                0);
}

/* The word after a direction may be a second one that we do not know, such as the "no" of
 * "noroeste", or a Cyrillic letter that looks like "c". */
static gboolean has_stray_word(const char *english, const Language *language)
{
    g_autofree char *bare = g_strdup(english);

    words_drop_courtesies(bare, language);

    Notation move = notation_read(bare);
    return move.talk && (move.kind == NOTATION_SQUARE || move.kind == NOTATION_PAIR);
}

char *words_spell_move(const char *text, const Language *language)
{
    if (language == NULL || language == ENGLISH)
        return g_strdup(text);

    g_autofree char *english = typed_in_english(language, TYPED_DIRECTION, text);
    if ((strcmp(english, text) != 0 && has_two_readings(english)) ||
        has_stray_word(english, language))
        return g_strdup("");
    return g_steal_pointer(&english);
}

static gboolean spell_clock(const GMatchInfo *match, GString *out, gpointer unused G_GNUC_UNUSED)
{
    g_autofree char *amount = g_match_info_fetch(match, 1);
    g_autofree char *unit = g_match_info_fetch(match, 2);
    g_autofree char *increment = g_match_info_fetch(match, 3);
    char letter = g_ascii_tolower(*(unit != NULL ? unit : ""));
    double number = g_ascii_strtod(g_strdelimit(amount, ",", '.'), NULL);
    char converted[G_ASCII_DTOSTR_BUF_SIZE]; /* Hours as days, or seconds as minutes. */

    g_ascii_formatd(converted, sizeof converted, "%.4f", number / (letter == 'h' ? 24 : 60));
    /* "24h" is for each move, but "1 hour" may be for the whole game. */
    if (letter == 'h' && fmod(number, 12) != 0)
        g_string_append_printf(out, "%sh", amount);
    else if (letter == 'd' || letter == 'h')
        g_string_append_printf(out, "%sd", letter == 'h' ? converted : amount);
    else
        g_string_append_printf(out, "%s+%s", letter == 's' ? converted : amount,
                               increment != NULL && *increment != '\0' ? increment : "0");
    return FALSE;
}

char *words_spell_clocks(const char *arguments)
{
    /* An amount, and then a unit, an increment or both. */
    g_autoptr(GRegex) clock =
        g_regex_new("(?<![^ ])(\\d{1,6}(?:[.,]\\d{1,6})?) ?(?=[a-z+|])"
                    "(days?|d|hours?|h|minutes?|mins?|m|seconds?|secs?|s)?"
                    "(?:(?<=day|days|d|hour|hours|h) (?:per|a) move)?"
                    "(?: ?[+|] ?(\\d{1,6})(?: ?(?:seconds?|secs?|s))?)?(?<! )(?![^ ,])",
                    G_REGEX_CASELESS, 0, NULL);

    return g_regex_replace_eval(clock, arguments, -1, 0, 0, spell_clock, NULL, NULL);
}

const char *words_named_clock(const char *word)
{
    static const char *const clocks[][2] = {
        {"bullet", "2+1"}, {"blitz", "5+3"}, {"rapid", "10+5"}, {"daily", "1d"}};

    for (gsize i = 0; i < G_N_ELEMENTS(clocks); i++) {
        if (g_ascii_strcasecmp(word, clocks[i][0]) == 0)
            return clocks[i][1];
    }
    return NULL;
}

gboolean words_is_one_of(const char *text, const char *const *phrases)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);

    return g_strv_contains(phrases, lower);
}
