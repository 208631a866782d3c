/* One XMPP account: staying connected, and passing each stanza to the module that it concerns. */
#pragma once

#include "base/backoff.h"
#include "chat/account_state.h"
#include "chat/invitations.h"
#include "chat/silencers.h"
#include "chat/xmpp/archive.h"
#include "chat/xmpp/iq.h"
#include "chat/xmpp/jid.h"
#include "chat/xmpp/omemo.h"
#include "chat/xmpp/profile.h"
#include "chat/xmpp/server_clock.h"
#include "chat/xmpp/upload.h"

struct Account {
    Chat chat; /* First, so that the chat's address is the account's. */
    ChatContext context;
    AccountState state;
    Options options;
    char *name; /* In the database. */
    char *resource;

    Link *link;           /* NULL between attempts. */
    Iqs *iqs;             /* NULL unless the link is up. */
    Omemo *omemo;         /* NULL also where the build or the server does without. */
    Profile *profile;     /* NULL also once the account has one. */
    gboolean online;      /* Visible and caught up. */
    int64_t online_since; /* This and `heard_at` are by chat_monotonic(). */
    gboolean heard;       /* Anything, since the last keep-alive. */
    int64_t heard_at;
    guint timer; /* The next attempt, or the keep-alive. */
    Backoff reconnect;
    char *last_fault;
    gboolean told_of_no_pep;

    ServerClock server_clock;
    Archive archive;
    GQueue early;         /* Messages that wait for the archive's, which are older. */
    GHashTable *rooms;    /* Address -> Room */
    GHashTable *bounces;  /* By place. */
    GQueue deliveries;    /* Messages without a receipt, oldest first. */
    GHashTable *pictures; /* Token -> the id of a picture that has come back before its caption. */
    Uploader *uploader;
    Invitations *invitations;
    Silencers *silencers;
    GString *prepared; /* What waits for the commit. */
    GString *answers;  /* To requests. They follow it, and go even if it fails. */
};

Account *account_new(const ConfigSection *section, const ChatContext *context);
void account_free(Account *account);

/* Pings the server to learn that the link is alive, unless such a ping is already out. */
void account_ping(Account *account);
