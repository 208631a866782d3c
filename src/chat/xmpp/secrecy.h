/* Which places are encrypted, and to whom.
 *
 * A direct chat is answered as its last message was written. A room that can be encrypted is so
 * from its first encrypted message on, whatever comes later. */
#pragma once

#include "chat/xmpp/room.h"

typedef struct {
    gboolean is_empty; /* There is nothing to hand to the host. */
    gboolean is_omemo;
    char *text;         /* Not cleaned. NULL unless it was encrypted and has been opened. */
    ChatUnreadable why; /* If it is encrypted and has not. */
} Unsealed;

/* `jid` is the sender's, or NULL where OMEMO cannot be used. `vouched` is as for omemo_open(). */
Unsealed secrecy_open(Account *account, Stanza *message, const char *jid, gboolean vouched);
void unsealed_clear(Unsealed *unsealed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Unsealed, unsealed_clear)

/* To be called for each event but a reaction, before the host gets it. */
void secrecy_note(Account *account, const ChatEvent *event, const Unsealed *unsealed);

/* The room has described itself. */
void secrecy_review(Room *room);

gboolean secrecy_holds(const Account *account, const char *place);

/* For a place that secrecy holds in, and that could be written to in the clear: whether the keys of
 * its readers are at hand. If not, they are sent for, and the account is woken later. */
gboolean secrecy_is_ready(Account *account, const char *place);

/* Appends the children of an encrypted message. FALSE, with a log line, if nobody could read it. */
gboolean secrecy_seal(Account *account, const char *place, const char *text, GString *out);
