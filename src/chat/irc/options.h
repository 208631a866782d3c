/* The operator's choices for one account: an [irc] section. */
#pragma once

#include "base/config.h"

typedef enum {
    IRC_LOGIN_SASL, /* Or none at all, if there is no account. */
    IRC_LOGIN_NICKSERV,
    IRC_LOGIN_CERTIFICATE,
} IrcLoginMethod;

typedef struct {
    const char *title; /* For the log. */
    const char *host;
    guint16 port;
    gboolean tls;
    const char *ca_file;
    char *network; /* Names the network in identities and addresses. */
    const char *nick;
    const char *realname;
    IrcLoginMethod login;
    const char *account;          /* To log in to; or NULL. */
    const char *certificate_file; /* The bot's own, with its key; or NULL. */
    const char *password;         /* The account's, or else the server's; or NULL. */
    const char *const *rooms;
    GStrv room_keys; /* A channel, its key, the next channel... */
    gboolean colours;
    int lines_per_minute; /* 0 for as many as the server takes. */
    int ping_seconds;
    int timeout_seconds;
} IrcOptions;

extern const ConfigSchema irc_options_schema;

/* Borrows from the section. */
IrcOptions irc_options_from(const ConfigSection *section);
void irc_options_clear(IrcOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(IrcOptions, irc_options_clear)

/* The password, unless it is the account's; or NULL. */
const char *irc_options_server_password(const IrcOptions *options);

/* NULL if the channel has none. */
const char *irc_options_key(const IrcOptions *options, const char *channel);
