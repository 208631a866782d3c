/* What a message stanza says, whoever sent it and wherever. */
#pragma once

#include "chat/xmpp/stanza.h"

typedef struct {
    char *text; /* Cleaned, and without a reply's quotation. NULL if it is encrypted. */
    char *id;   /* NULL if nothing would tell a second delivery from a second message. */
    char *handle;
    char *edits;
    char *reply_to;
} Content;

/* FALSE if the stanza has nothing to read. `sender` keeps one person's ids apart from another's;
 * `decrypted` and `archive_id` may be NULL. */
gboolean content_read(Content *content, Stanza *message, const char *decrypted, const char *sender,
                      const char *archive_id);
void content_clear(Content *content);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Content, content_clear)

typedef struct {
    char *emoji;
    char *id; /* The same whenever this sender puts this emoji on this target. */
    const char *target;
} Reaction;

/* The Reactions in a stanza, which they borrow from; NULL if it is an ordinary message. Each stanza
 * repeats all that its sender has put on the target (XEP-0444). */
GArray *content_reactions(Stanza *message, const char *sender);

/* The same for a reaction as Converse encrypts it: one quoted line, then the emoji. `target` is the
 * id of the quoted message; if that is NULL, the array is empty. */
GArray *content_encrypted_reactions(Stanza *message, const char *decrypted, const char *sender,
                                    const char *target);

/* The id that the sender gave the message, or NULL. */
const char *content_origin_id(Stanza *message);
