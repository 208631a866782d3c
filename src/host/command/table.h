/* The table of chat commands, from which both dispatch and help are made. */
#pragma once

#include "host/core/settings.h"
#include "lang/lang.h"

typedef struct Request Request;

typedef enum {
    COMMAND_TAKES_GAME = 1 << 0,   /* "#7" may be among its arguments. */
    COMMAND_NO_ARGUMENTS = 1 << 1, /* It takes none, apart from a game. */
    COMMAND_READS_ONLY = 1 << 2,
    COMMAND_IS_MOVE = 1 << 3, /* It counts against the sender's limit only when refused. */
    COMMAND_TAKES_SECRET = 1 << 4,
    COMMAND_IS_EXTRA = 1 << 5, /* It is listed on the second page of help. */

    /* These help to tell the command from talk when it is typed without the prefix. */
    COMMAND_IS_FINAL = 1 << 6,    /* It ends a game, and is also what one shouts at an opponent. */
    COMMAND_TAKES_NAME = 1 << 7,  /* Any word would do as its argument. */
    COMMAND_TAKES_MARKS = 1 << 8, /* Its last argument may be punctuation. */
    COMMAND_TAKES_CODE = 1 << 9,
    COMMAND_TAKES_TEXT = 1 << 10, /* Free text, in which only a "#7" at the start names a game. */

    /* It can end a game or quieten a place, so it runs whatever the limits are. If it can do other
     * things too, its handler asks request_is_within_limits() before those. */
    COMMAND_ALWAYS_RUNS = 1 << 11,

    /* Its effect is hard to undo. Like a final one, it runs neither from code formatting nor from a
     * reply that lacks the prefix. */
    COMMAND_IS_LASTING = 1 << 12,
    COMMAND_TAKES_COURTESY = 1 << 13, /* "please" or "thanks" may follow it. */

    COMMAND_NEEDS_CHAT = 1 << 14, /* A web session may not give it. */
    COMMAND_FOR_GUESTS = 1 << 15, /* A guest may. It reaches no game but their own. */
    COMMAND_NEEDS_WEB = 1 << 16,  /* Without a web board, it is not ours. */
    COMMAND_NEEDS_PRIVACY =
        1 << 17, /* It writes in private, which it cannot do through a bridge. */
    COMMAND_IS_COMMON =
        1 << 18, /* Other bots have it too, so no word is taken for a slip for it. */
    COMMAND_TAKES_NUMBER = 1 << 19,  /* So only "#7" names a game, and "7" does not. */
    COMMAND_TAKES_OPTIONS = 1 << 20, /* Its arguments are never names, so they can be translated. */
} CommandFlags;

typedef struct {
    const char *name;
    const char *alias;
    void (*run)(Request *request);
    unsigned flags;
    guint bare_words; /* How many arguments it may have when it is typed without the prefix. */

    Sentence usage;   /* Begins with the name. */
    Sentence summary; /* Its line in the list of commands; none if another's line covers it. */
    Sentence details;
    Sentence by_tapping; /* Follows the details on networks that have replies and reactions. */
} Command;

/* The last one has no name. */
extern const Command commands[];

/* The command with that name or alias, which must be in lower case; or NULL. */
const Command *commands_find(const char *word);

gboolean command_is_offered(const Command *command, const Settings *settings);

/* The command that an unknown word is probably a slip for, or NULL. */
const Command *commands_slip_for(const char *word, const Language *language);
