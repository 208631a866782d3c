/* Tells a command from talk by its text, and splits it into its parts. */
#pragma once

#include "host/command/table.h"
#include "host/command/words.h"

/* The longest command, in characters. Quoted lines do not count. */
enum {
    LINE_LENGTH_MAX = 1000
};

/* Stands for a number that no game can have. */
#define LINE_NO_SUCH_GAME G_MAXINT64

typedef enum {
    LINE_TALK,      /* Not meant for the bot. */
    LINE_UNKNOWN,   /* The prefix and a word that is no command of ours. */
    LINE_UNCLEAR,   /* Said to the bot, but no command. */
    LINE_DOUBTFUL,  /* Said to the bot, and as likely talk as a command. */
    LINE_DIRECTION, /* Directions with no command word, such as "right", that may be meant as a
                       move. */
    LINE_AMBIGUOUS, /* Its word is one for two commands. */
    LINE_FOREIGN,   /* A newcomer's first word, in a language that the chat is not set to. */
    LINE_REMARK,    /* Everyday words for the bot, such as "hi" or "yes". */
    LINE_BURIED,    /* Talk, with a command on a later line. */
    LINE_BARE, /* A move and nothing else, in a room, with nothing to show that it is for the bot.
                */
    LINE_TOO_LONG,
    LINE_COMMAND,
} LineKind;

typedef struct {
    LineKind kind;
    gboolean to_bot; /* In a direct chat, or addressed by name. */
    /* Only its being a reply to the bot suggests that it is a command. If it turns out to make no
     * sense as one, it was talk. */
    gboolean is_tentative;
    gboolean in_code;     /* It is formatted as code, as an example for someone else would be. */
    gboolean is_one_word; /* Set only if it is an unknown one. */
    Remark remark;

    char *word; /* The command as typed, in lower case. */
    const Command *command;
    const Command *rival; /* The other one, if the line is ambiguous. */
    int64_t game;         /* From "#7", or 0. */
    /* Folded, and without the game, courtesies and closing punctuation. Words that cannot be names
     * are in English. */
    char *arguments;
    char *verbatim;        /* The arguments as typed. */
    const Command *second; /* A further command on a later line, which is not run; or NULL. */
} Line;

/* Where a text was said. */
typedef struct {
    const char *prefix;
    const Language *language; /* Its words are read beside the English ones. */
    const char *own_name;     /* The bot's. */
    gboolean direct;
    gboolean replies_to_bot;
    gboolean in_code; /* The network shows it as code, though the text may not. */
} LineContext;

Line line_read(const char *text, LineContext context);

/* Whether the text is one arrow, or the dot that stands for the centre. */
gboolean line_is_arrow(const char *text);

void line_clear(Line *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Line, line_clear)
