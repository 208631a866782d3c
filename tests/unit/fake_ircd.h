/* An IRC session with no socket, whose server and host the test plays the parts of. */
#pragma once

#include "chat/irc/irc.h"
#include "chat/irc/session.h"
#include "unit.h"

typedef struct {
    IrcWire wire;
    ChatSink sink;
    ChatState state;
    FakeWorld world;
    Config *config;
    IrcSession *session;
    Chat *chat;
    GHashTable *stored;

    /* One line each, with " / " between. */
    GString *sent;
    GString *reports; /* Events as "PLACE NAME: TEXT", receipts, and faults. */
    char *identity;   /* Of the last event's sender. */
    char *place;
    gboolean moderates;
    gboolean private;
} Ircd;

/* Connected, as ultra on irc.test, with more `keys` in its section. These may name bot.pem. */
Ircd *ircd_new(const char *keys);
/* And welcomed with every capability, and in #g with ann, its operator, and bob. */
Ircd *ircd_joined(const char *keys);
void ircd_free(Ircd *ircd);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ircd, ircd_free)

/* The server's lines, with "\n" between. */
void ircd_say(Ircd *ircd, const char *lines);
void ircd_pong(Ircd *ircd);
void ircd_wait(Ircd *ircd, int seconds);
/* As the host would, with a commit. */
void ircd_post(Ircd *ircd, const char *place, ChatMessage message);

/* Compares all that is new in `sent` or `reports` with a pattern, in which * is a wildcard. */
#define ircd_expect(log, pattern) ircd_expect_at(log, pattern, __LINE__)
void ircd_expect_at(GString *log, const char *pattern, int line);
