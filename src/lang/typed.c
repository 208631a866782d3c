#include "lang/typed.h"

#include <string.h>

#include "lang/lang.h"

/* People type these within a phrase in any way, or not at all. */
#define JOINERS " -'"

static const struct {
    TypedKind kind;
    Sentence sentence;
    const char *english;
} words[] = {
#define TYPED(kind, name, text) {TYPED_##kind, name, text},
#include "lang/sentences/typed.inc"
#undef TYPED
};

/* A word's items in a language, with commas between them. Empty if it has none. */
static const char *items_of(const Language *language, gsize word)
{
    const char *items = language != NULL && language->sentences != NULL
                            ? language->sentences[words[word].sentence]
                            : NULL;

    return items != NULL ? items : "";
}

/* Moves past a character and its accents, and returns it in lower case and without them. */
static gunichar take_letter(const char **text)
{
    gunichar letter = 0;

    g_unichar_fully_decompose(g_unichar_tolower(g_utf8_get_char(*text)), FALSE, &letter, 1);
    do
        *text = g_utf8_next_char(*text);
    while (g_unichar_ismark(g_utf8_get_char(*text)));
    return letter;
}

const char *typed_word_end(const char *text)
{
    while (g_unichar_isalpha(g_utf8_get_char(text)))
        take_letter(&text);
    return text;
}

/* How much of the text is the item, which ends at a comma. 0 unless it begins with that in whole
 * words. */
static gsize match_item(const char *text, const char *item)
{
    const char *at = text;

    while (*item != '\0' && *item != ',') {
        if (strchr(JOINERS, *item) != NULL) {
            item++;
            at += strspn(at, JOINERS);
        } else if (*at == '\0' || take_letter(&at) != take_letter(&item)) {
            return 0;
        }
    }
    return typed_word_end(at) == at ? (gsize)(at - text) : 0;
}

gboolean typed_is(const char *text, const char *phrase)
{
    return *text != '\0' && match_item(text, phrase) == strlen(text);
}

static gsize match_items(const char *text, const char *items)
{
    gsize longest = 0;

    while (*(items += strspn(items, ", ")) != '\0') {
        gsize length = match_item(text, items);
        longest = MAX(longest, length);
        items += strcspn(items, ",");
    }
    return longest;
}

TypedMatch typed_match(const Language *language, unsigned kinds, const char *text)
{
    TypedMatch best = {0};
    TypedKind best_kind = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
        gsize length = words[i].kind & kinds ? match_items(text, items_of(language, i)) : 0;
        if (length == 0 || length < best.length)
            continue;
        if (length == best.length && words[i].kind == best_kind)
            best.rival = words[i].english;
        else
            best = (TypedMatch){.english = words[i].english, .length = length};
        best_kind = words[i].kind;
    }
    return best;
}

const char *typed_word(const Language *language, TypedKind kind, const char *text)
{
    TypedMatch match = typed_match(language, kind, text);

    return match.english != NULL && text[match.length] == '\0' ? match.english : text;
}

char *typed_in_english(const Language *language, unsigned kinds, const char *text)
{
    if (language == NULL || language->sentences == NULL)
        return g_strdup(text);

    GString *out = g_string_new(NULL);
    gboolean follows_number = FALSE;

    while (*text != '\0') {
        const char *end = typed_word_end(text);
        TypedMatch match = {0};

        if (end != text)
            match =
                typed_match(language, follows_number ? kinds : kinds & ~(unsigned)TYPED_UNIT, text);
        else
            end = g_utf8_next_char(text);
        follows_number = *text == ' ' ? follows_number : g_ascii_isdigit(*text);
        if (match.english != NULL && match.rival == NULL) {
            g_string_append(out, match.english);
            end = text + match.length;
        } else {
            g_string_append_len(out, text, end - text);
        }
        text = end;
    }
    return g_string_free(out, FALSE);
}

char *typed_to_teach(const Language *language, TypedKind kind, const char *english)
{
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
        const char *items = items_of(language, i);
        if (words[i].kind == kind && *items != '\0' && strcmp(words[i].english, english) == 0)
            return g_strndup(items, strcspn(items, ","));
    }
    return g_strdup(english);
}
