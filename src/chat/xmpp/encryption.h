/* Which places are encrypted, and to whom.
 *
 * In a direct chat the bot encrypts if the person's last message was encrypted. A room that allows
 * encryption stays encrypted from its first encrypted message on, even if plain ones follow. */
#pragma once

#include "chat/xmpp/room.h"

typedef struct {
    gboolean is_empty; /* There is nothing to hand to the host. */
    gboolean is_omemo;
    char *text;         /* The plain text, not cleaned; NULL unless it was decrypted. */
    ChatUnreadable why; /* Set if it is encrypted and could not be decrypted. */
} Decrypted;

/* `jid` is the sender's, or NULL where OMEMO cannot be used. `vouched` is as for omemo_open(). */
Decrypted encryption_open(Account *account, Stanza *message, const char *jid, gboolean vouched);
void decrypted_clear(Decrypted *decrypted);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decrypted, decrypted_clear)

/* Updates whether the event's place is encrypted. Call it for every event except a reaction,
 * before the host gets the event. */
void encryption_note(Account *account, const ChatEvent *event, const Decrypted *decrypted);

/* Call when the room's features are known. Ends encryption there if they no longer allow it. */
void encryption_review(Room *room);

gboolean encryption_is_on(const Account *account, const char *place);
/* Forgets whether a direct place is encrypted, and what may be quoted there. Its person's next
 * message says again whether it is. */
void encryption_forget(Chat *chat, const char *place);
/* For a room: whether it was when the bot was last in it. */
gboolean encryption_was_on(const Account *account, const char *place);
/* Encrypts a direct chat or a whisper, until its person next writes in the clear. */
void encryption_turn_on(Account *account, const char *place);

/* Whether the keys of everyone who reads an encrypted place are at hand. If not, they are
 * requested, and the host is woken when they come. The place must otherwise be ready for a
 * message. */
gboolean encryption_is_ready(Account *account, const char *place);

/* Appends the children of an encrypted message. FALSE, with a log line, if nobody could read it. */
gboolean encryption_seal(Account *account, const char *place, const char *text, GString *out);
