/* Getting onto the network: capabilities, SASL, and the bot's nick. */
#pragma once

#include "chat/irc/pacer.h"

typedef enum {
    IRC_ACCOUNT_NOTIFY = 1 << 0,
    IRC_ACCOUNT_TAG = 1 << 1,
    IRC_BATCH = 1 << 2,
    IRC_EXTENDED_JOIN = 1 << 3,
    IRC_MULTI_PREFIX = 1 << 4,
    IRC_SERVER_TIME = 1 << 5,
    IRC_SASL = 1 << 6,
    IRC_RELAYMSG = 1 << 7,
} IrcCapability;

typedef struct {
    int64_t began_tick;
    unsigned offered;
    unsigned enabled;
    gboolean authenticating;
    gboolean authenticated;
    gboolean offers_bouncer; /* Some capability is one that only a bouncer has. */
    int64_t whois_tick;    /* When to ask whether NickServ has done its part; 0 before the wait. */
    gboolean was_answered; /* NickServ has said something since it got the password. */
    gboolean is_untried;   /* A probe has left the login out, since it would disturb the bot. */
    int nicks_tried;
    int64_t regain_tick; /* When to ask for the configured nick again; 0 if never. */
    int regain_seconds;
    gboolean owes_bot_mode;
} IrcLogin;

/* Marks the bot as one, and takes its nick back. */
extern const IrcSource irc_login_source;

void irc_login_begin(IrcSession *session);
/* The server has said all that it had to say on welcoming the bot. */
void irc_login_finish(IrcSession *session, int64_t live_since);
void irc_login_tick(IrcSession *session);

void irc_login_take_cap(IrcSession *session, const IrcMessage *message);
void irc_login_take_error(IrcSession *session, const IrcMessage *message);
/* Anything else before the welcome, and that itself. */
void irc_login_take(IrcSession *session, const IrcMessage *message);

void irc_login_rename(IrcSession *session, const char *nick);
/* Someone has let go of a nick. */
void irc_login_note_free_nick(IrcSession *session, const char *nick);

/* Whether the server keeps the bot up to date on who is logged in to what. */
gboolean irc_login_knows_accounts(const IrcSession *session);
