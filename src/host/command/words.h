/* The everyday words that people say to the bot, beside its commands. The text must be folded. It
 * may be in the language given, or in English. */
#pragma once

#include <glib.h>

#include "lang/language.h"

typedef enum {
    REMARK_NONE,
    REMARK_HELLO,
    REMARK_HOW,  /* "how do I play?" */
    REMARK_PLAY, /* "let's play" */
    REMARK_AGAIN,
    REMARK_TEACH_ME,
    REMARK_WHO_LEADS,
    REMARK_GOOD_GAME,
    REMARK_THANKS,
    REMARK_GIVE_UP, /* It ends nothing, but is told the command that does. */
    REMARK_YES,
    REMARK_NO,
    /* People say these of anything, so they answer only the very message that they reply to. */
    REMARK_OKAY, /* Also a thumb up. */
    REMARK_THUMB_DOWN,
} Remark;

/* What the whole of a text says. The bot's name may stand before or after it, and `named` is then
 * set. */
Remark words_read_remark(const char *text, const Language *language, const char *own_name,
                         gboolean *named);

/* Cuts "please", "thanks", emoji and the like off the end of a command's arguments. */
void words_drop_courtesies(char *arguments, const Language *language);

/* A move with its directions in English, as notation_read() takes it. It is empty if its cell is
 * in doubt, so that the bot asks. To be freed. */
char *words_spell_move(const char *text, const Language *language);

/* Arguments with each clock written as clock_read() takes it: "5 min" as 5+0, "2 days" as 2d. To be
 * freed. */
char *words_spell_clocks(const char *arguments);

/* The clock that a word such as "blitz" stands for, or NULL. */
const char *words_named_clock(const char *word);

/* Whether the text is one of the phrases, in any case. They are in lower case, and NULL ends them.
 */
gboolean words_is_one_of(const char *text, const char *const *phrases);
