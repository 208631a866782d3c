/* All that one IRC account knows. It has no socket and no timer: whoever owns those hands it lines
 * and ticks, and gives it a wire to answer on. */
#pragma once

#include "chat/account_state.h"
#include "chat/invitations.h"
#include "chat/irc/login.h"
#include "chat/irc/options.h"
#include "chat/irc/pacer.h"
#include "chat/irc/people.h"
#include "chat/irc/support.h"
#include "chat/silencers.h"

typedef struct IrcWire IrcWire;
struct IrcWire {
    /* Without its line ending. */
    void (*send)(IrcWire *wire, const char *line);
    /* Asks for irc_session_end(), later. A `lasting` fault waits for someone to mend it. */
    void (*abandon)(IrcWire *wire, const char *fault, gboolean lasting);
    void (*free)(IrcWire *wire);
};

typedef enum {
    IRC_OFFLINE,
    IRC_LOGGING_IN,
    /* Until the first PONG, and any login to NickServ. What comes meanwhile may be a bouncer's
     * history. */
    IRC_WELCOMED,
    IRC_ONLINE,
} IrcPhase;

struct IrcSession {
    Chat chat; /* First, so that the chat's address is the session's. */
    ChatContext context;
    AccountState state;
    IrcOptions options;
    IrcWire *wire;
    char *name;        /* In the database. */
    gboolean quiet;    /* Logs nothing. */
    gboolean is_trial; /* It is a probe's, and the bot itself may be online beside it. */

    IrcPhase phase;
    int64_t ticks;      /* Seconds, whatever happens to the wall clock. */
    int64_t heard_tick; /* Of the last line, or of connecting. */
    int64_t heard_at;   /* The same, by chat_monotonic(). */
    int64_t first_clock_setting;
    int64_t live_since; /* A direct message with an older stamp is history. */
    char *nick;
    char *mask; /* The bot's own user@host, from its last JOIN; or NULL. */
    IrcSupport support;
    IrcLogin login;
    IrcPacer pacer;

    GHashTable *people;  /* By folded nick, without the bot. */
    GPtrArray *channels; /* Those that it is in, or should be. */
    GQueue errands; /* Lines that wait for the pacer: PARTs, and notices to refused inviters. */
    struct IrcDelivery *delivery; /* The one message that has no receipt yet, or NULL. */
    GHashTable *rests;            /* Place -> the ticks for which it is not written to. */
    GHashTable *meters;           /* Place -> what meters.c knows of it. */
    gboolean has_dropped_lines;   /* The server has shown that it limits each target. */
    char *forwarded_to; /* The channel whose JOIN is to come in place of one's own; or NULL. */
    GHashTable *strays; /* Folded names of those that this connection has been put in unasked. */
    GHashTable *last_sources; /* Identity -> the nick!user@host that it last spoke from. */
    Invitations *invitations;
    Silencers *silencers;
};

/* Takes over the wire. The section outlives the session. */
IrcSession *irc_session_new(const ConfigSection *section, const ChatContext *context,
                            IrcWire *wire);
void irc_session_free(IrcSession *session);

/* The wire has come up, or gone down. */
void irc_session_begin(IrcSession *session);
void irc_session_end(IrcSession *session);
/* Any bytes, without the line ending. */
void irc_session_take(IrcSession *session, const char *bytes, gsize length);
/* Due once a second. */
void irc_session_tick(IrcSession *session);

/* At once, so it is for answers and for the pacer's volleys. */
void irc_session_send(IrcSession *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
void irc_session_fail(IrcSession *session, gboolean lasting, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

gboolean irc_session_is_me(const IrcSession *session, const char *nick);

/* Each begins with the section's title. */
void irc_session_note(const IrcSession *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
void irc_session_warn(const IrcSession *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
