/* Signing in to the web board. A chat gives a ticket, which a browser trades for a session. */
#pragma once

#include "chat/chat.h"
#include "host/core/core.h"
#include "store/sessions.h"

enum {
    TICKET_MINUTES = 10,
    SESSION_DAYS = 90, /* For so long a member's session may go unused. */
};

/* Stores a ticket or a session for a user who is a player, and returns its secret, to be freed. A
 * new ticket replaces the one before. */
char *sign_in_open(Core *core, SessionKind kind, const ChatUser *user);

/* Spends a ticket, and returns the secret of a new session, to be freed. NULL if it is wrong, used
 * or too old. */
char *sign_in_redeem(Core *core, const char *ticket);

/* The session that has this secret, which may be NULL; or NULL. A ticket is no session. */
Session *sign_in_find(Core *core, const char *secret);

/* Its person. The strings are the session's. */
ChatUser sign_in_user(const Session *session);

/* Notes that the session has given a command. */
void sign_in_touch(Core *core, const Session *session);

/* Removes the tickets and members' sessions that have run out. */
void sign_in_prune(Core *core);
