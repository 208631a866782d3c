/* Turns the sentences of the catalogue, in lang/sentences/, into text.
 *
 * A sentence names its arguments in braces, and each is the field of Phrase that has that name:
 *
 *     SENTENCE(SAY_NOT_YOURS, "you are not playing in {game}.")
 *     lang_text(audience, SAY_NOT_YOURS, .game = 7)
 */
#pragma once

#include <glib.h>

#include "game/position.h"
#include "lang/language.h"

typedef enum {
    SAY_NOTHING, /* Stands for no sentence. */
#define SENTENCE(name, text) name,
#define PLURAL(name, one, many) name,
#include "lang/sentences/all.inc"
#undef SENTENCE
#undef PLURAL
    SENTENCE_COUNT,
} Sentence;

/* A sentence with its arguments. Strings are borrowed, and are put in as they are, so a user's
 * words must have been made inert first. */
typedef struct {
    Sentence sentence;

    int64_t game;  /* Written as #7. */
    int64_t count; /* Also chooses between the forms of a plural. */
    int64_t total;
    int64_t cell, other_cell;
    int64_t move; /* Counted from 1. */
    int64_t from, to;
    int64_t won, lost, drawn;
    int64_t rating;
    int64_t gain;     /* Written with its sign. */
    int64_t duration; /* In milliseconds; written roughly, as in "2 days". */
    int64_t span;     /* The same, but a short one is written to the second, as in "90 s". */

    int board, other_board, square; /* 0 to 8; written as "top-left" to "bottom-right". */
    Side side;                      /* Written as X or O. */

    const char *name, *other;  /* People. */
    const char *command;       /* Without the prefix. Its English words are translated. */
    const char *direct_prefix; /* The prefix in another chat than the one that reads this. */
    const char *mark;          /* A side's letter, or its emoji. */
    const char *code;
    const char *link; /* A web address. Nothing may follow it on its line. */
    const char *list;
    const char *terms; /* Of a game, as in "you play O, 5+3". */
    const char *date;
    const char *text; /* Anything else. */
} Phrase;

#define PHRASE(...) (&(const Phrase){.sentence = __VA_ARGS__})

/* What the wording depends on in the place that will read it. */
typedef struct {
    const char *prefix;       /* For {prefix}. May be NULL if no sentence has that. */
    const Language *language; /* NULL for English. */
} Audience;

/* The one function that words a phrase. The text is to be freed. */
char *lang_format(Audience audience, const Phrase *phrase);
#define lang_text(audience, ...) lang_format(audience, PHRASE(__VA_ARGS__))

/* A sentence with its arguments still in their braces, for the web page to fill in. */
const char *lang_pattern(Audience audience, Sentence sentence);

/* Joins items with commas, and the last two with SAY_LIST_AND or SAY_LIST_OR. To be freed. */
char *lang_list(Audience audience, const char *const *items, Sentence conjunction);

/* The audience's word for a level, a setting or another option, to be freed. */
char *lang_option(Audience audience, const char *english);

/* The text with a capital first letter, to be freed. */
char *lang_capitalise(const char *text);

/* Whether a line ends in the sentence, in any language, in any case and with any arguments. */
gboolean lang_ends_in(const char *line, Sentence sentence);

/* Text of several sentences, built up for one audience. */
typedef struct {
    Audience audience;
    GString *text;
} Prose;

Prose prose_new(Audience audience);
/* Hands over the text, and leaves the prose cleared. */
char *prose_take(Prose *prose);
void prose_clear(Prose *prose);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Prose, prose_clear)

/* Each appends `gap`, unless the prose is still empty, and then the rest. Empty text adds nothing.
 */
void prose_add_text(Prose *prose, const char *gap, const char *text);
void prose_add_option(Prose *prose, const char *gap, const char *english);
void prose_add_phrase(Prose *prose, const char *gap, const Phrase *phrase);
#define prose_add(prose, gap, ...) prose_add_phrase(prose, gap, PHRASE(__VA_ARGS__))
