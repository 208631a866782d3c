/* One line from a server, taken apart. Pure functions, for any bytes. */
#pragma once

#include <glib.h>
#include <stdint.h>

enum {
    /* With the line ending. Tags may take 8,191 more. */
    IRC_LINE_BYTES = 512,
    IRC_TAGGED_LINE_BYTES = 8191 + IRC_LINE_BYTES,
    IRC_PARAMS_MAX = 15,
};

/* Every string is UTF-8: a part that was not has been read as Latin-1. */
typedef struct {
    char *tags;    /* As sent; "" if there are none. */
    char *nick;    /* Or a server's name; "" if the line names no source. */
    char *mask;    /* user@host; NULL if the source is no person. */
    char *command; /* In capitals. */
    int numeric;   /* 0 for a command that is a word. */
    char *params[IRC_PARAMS_MAX];
    int count;
} IrcMessage;

/* `bytes` has no line ending. NULL if it has no command, is too long, or holds NUL, CR or LF. */
IrcMessage *irc_message_parse(const char *bytes, gsize length);
void irc_message_free(IrcMessage *message);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IrcMessage, irc_message_free)

/* Each gives "" if there is none. */
const char *irc_message_param(const IrcMessage *message, int index);
const char *irc_message_last(const IrcMessage *message);

/* A tag's value, to be freed; NULL if it is absent or empty. */
char *irc_message_tag(const IrcMessage *message, const char *name);

/* The server's stamp; 0 if there is none. */
int64_t irc_message_time(const IrcMessage *message);
