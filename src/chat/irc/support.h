/* What a server says of its dialect in RPL_ISUPPORT, and the rules for names. */
#pragma once

#include "chat/irc/message.h"

enum {
    /* Far above any server's own limits, and low enough to leave room for text in a line. */
    IRC_NICK_BYTES_MAX = 64,
    IRC_CHANNEL_BYTES_MAX = 200,
    IRC_KEY_BYTES_MAX = 64,
    IRC_RANKS_MAX = 16,
};

typedef struct {
    char last_capital; /* 'Z', ']' or '^': the case mapping. */
    /* The modes of a channel's members and their marks, highest first. */
    char ranks[IRC_RANKS_MAX + 1];
    char rank_marks[IRC_RANKS_MAX + 1];
    char modes_with_value[64];
    char modes_set_with_value[64];
    char bot_mode; /* Or 0. */
    gboolean has_whox;
    gboolean limits_targets; /* Its software has the limit that meters.h describes. */
    gboolean is_oftc;
    int channels_max; /* 0 if it is not known. */
} IrcSupport;

/* What holds until the server says otherwise. */
IrcSupport irc_support_default(void);
void irc_support_take(IrcSupport *support, const IrcMessage *message);
/* The name and version of its software, from RPL_MYINFO. */
void irc_support_take_version(IrcSupport *support, const char *version);

/* Equal for names that the server takes for one. To be freed. */
char *irc_support_fold(const IrcSupport *support, const char *name);
gboolean irc_support_same(const IrcSupport *support, const char *one, const char *other);

gboolean irc_support_mode_has_value(const IrcSupport *support, char mode, gboolean adding);

/* Whether it is safe as one parameter of a line, and cannot be taken for another kind of name. */
gboolean irc_is_nick(const char *name);
gboolean irc_is_channel(const char *name);
gboolean irc_is_key(const char *key);
