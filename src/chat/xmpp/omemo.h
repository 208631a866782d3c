/* OMEMO, in the version that clients speak: all that the rest of the program knows of it.
 *
 * Sessions exist only in the account's stored state, so they advance and roll back with the
 * commands and replies that they carried. Whatever depends on new state is sent after the commit.
 */
#pragma once

#include "chat/xmpp/stanza.h"

#define NS_OMEMO "eu.siacs.conversations.axolotl"

typedef struct Account Account;
/* How the stored sessions' keys begin. */
#define OMEMO_SESSION_KEYS "omemo-session:"

typedef struct Omemo Omemo;

/* For one connection: makes the keys if need be, and keeps them published. NULL in a build without
 * libomemo-c. */
Omemo *omemo_start(Account *account);
void omemo_free(Omemo *omemo);

/* As clients show it, to be freed; or NULL. */
char *omemo_fingerprint(Omemo *omemo);

/* Takes a pubsub event from a bare JID. */
void omemo_take_event(Omemo *omemo, const char *jid, Stanza *event);

/* Learns someone's keys, so that their messages can prove who sent them. */
void omemo_learn(Omemo *omemo, const char *jid);

/* Opens sessions with someone's devices. FALSE while that is worth waiting for; the account is
 * woken afterwards. */
gboolean omemo_reach(Omemo *omemo, const char *jid);

/* Appends an encrypted element for those devices of `jids` that have been reached. FALSE if there
 * is none, or too many for a stanza. The result must not be sent before the next commit. */
gboolean omemo_seal(Omemo *omemo, const GPtrArray *jids, const char *text, GString *out);

typedef enum {
    OMEMO_OPENED,
    OMEMO_NOTHING, /* It carried only keys, or has been read before. */
    OMEMO_NOT_FOR_US,
    OMEMO_BROKEN,
} OmemoOpening;

/* Unless the sender's own server has `vouched` for the JID, only a key that is known to be theirs
 * opens the message. `text` is to be freed, and may be any bytes but NUL. */
OmemoOpening omemo_open(Omemo *omemo, Stanza *encrypted, const char *jid, gboolean vouched,
                        char **text);
