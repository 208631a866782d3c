/* Tells a command from talk, and splits it into its parts. */
#pragma once

#include "host/command/table.h"

/* The longest command, in characters. Quoted lines do not count. */
enum {
    LINE_LENGTH_MAX = 1000
};

/* Stands for a number that no game can have. */
#define LINE_NO_SUCH_GAME G_MAXINT64

typedef enum {
    LINE_TALK,     /* Not meant for the bot. */
    LINE_UNKNOWN,  /* The prefix and a word that is no command of ours. */
    LINE_UNCLEAR,  /* Said to the bot, but no command. */
    LINE_DOUBTFUL, /* Said to the bot, and as likely talk as a command. */
    LINE_TOO_LONG,
    LINE_COMMAND,
} LineKind;

typedef struct {
    LineKind kind;
    gboolean to_bot; /* In a direct chat, or addressed by name. */
    char *word;      /* The command as typed, in lower case. */
    const Command *command;
    int64_t game;    /* From "#7", or 0. */
    char *arguments; /* Folded, and without the game and closing punctuation. */
    char *verbatim;  /* The arguments as typed. */
} Line;

/* `own_name` is the bot's name in the place, and `direct` whether that is a direct chat. */
Line line_read(const char *text, const char *prefix, const char *own_name, gboolean direct);
/* Whether the text is what another copy of the bot says when it cannot make out a command. A person
 * who quotes that, or adds a line to it, is not taken for a bot. */
gboolean line_is_bots_complaint(const char *text);

/* Whether the text is one arrow, or the dot that stands for the centre. */
gboolean line_is_arrow(const char *text);

void line_clear(Line *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Line, line_clear)
