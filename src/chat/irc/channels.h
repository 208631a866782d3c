/* The bot's stay in each channel: invitations, joining, rejoining and leaving. */
#pragma once

#include "base/backoff.h"
#include "chat/irc/session.h"

typedef enum {
    IRC_CHANNEL_OUT,     /* Waiting for the link, or to try again. */
    IRC_CHANNEL_JOINING, /* Waiting for the bot's own JOIN. */
    IRC_CHANNEL_SYNCING, /* Learning its modes and people. What is said now may be history. */
    IRC_CHANNEL_IN,
} IrcChannelState;

/* What mutes.c knows of a channel. */
typedef struct {
    gboolean refused;   /* The last line that the bot tried was. */
    gboolean logged;    /* The log has told of this mute. */
    int64_t retry_tick; /* Nothing is sent before it; or 0. */
    Backoff retry;
    guint mode_changes; /* Counts them. */
    char *suspect;      /* Who made the last of those since the bot spoke; or NULL. */
} IrcVoice;

typedef struct {
    char *name;
    char *key; /* The last that the channel showed, or NULL. */
    gboolean configured;
    gboolean is_new; /* The bot was invited since it started, and has yet to get in. */

    IrcChannelState state;
    gboolean in_volley;
    int64_t due_tick; /* To try again, to give up on joining, or to leave it empty. */
    int64_t in_since_tick;
    Backoff rejoin;
    char *complaint;    /* The last one. */
    int64_t live_since; /* A message with an older stamp is history. */

    GHashTable *members; /* IrcPerson -> a bit for each of the server's ranks. */
    gboolean founded;    /* The bot found it empty. */
    gboolean invite_only;
    gboolean keyed;
    gboolean colourless;
    gboolean colours_doubted; /* It is `colourless` only because a coloured line was refused. */
    gboolean moderated;
    guint own_ranks;
    GPtrArray *bans; /* Each is a list's letter and then a mask. They outlast the bot's stay. */
    IrcVoice voice;
} IrcChannel;

/* Joins channels, and leaves them. */
extern const IrcSource irc_channels_source;

/* From the config, and from stored invitations. */
void irc_channels_init(IrcSession *session);
/* Leaves those that were configured and are not among these, and joins the rest. */
void irc_channels_configure(IrcSession *session, const char *const *names);
/* Forgets every stay, without a word to the server. */
void irc_channels_reset(IrcSession *session);
void irc_channels_tick(IrcSession *session);

/* NULL for a channel that the bot has no business in. */
IrcChannel *irc_channels_find(const IrcSession *session, const char *name);
/* NULL also if it has not joined. */
IrcChannel *irc_channels_find_joined(const IrcSession *session, const char *name);

/* `inviter` may be NULL for a channel that the bot knows already. */
void irc_channels_invite(IrcSession *session, const char *name, const IrcPerson *inviter);

/* What the server says about the bot. The last two may free the channel. */
void irc_channel_entered(IrcSession *session, IrcChannel *channel);
void irc_channel_refused(IrcSession *session, IrcChannel *channel, const IrcMessage *message);
void irc_channel_removed(IrcSession *session, IrcChannel *channel);

/* Frees the channel. */
void irc_channel_leave(IrcSession *session, IrcChannel *channel);

void irc_channel_set_key(IrcSession *session, IrcChannel *channel, const char *key);

/* Logs a trouble once, however often it comes up in a row. */
void irc_channel_complain(IrcSession *session, IrcChannel *channel, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
