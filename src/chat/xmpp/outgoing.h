/* A copy of one of the host's messages, and writing it as stanzas. The copy is needed because a
 * message may have to wait for its picture's upload. */
#pragma once

#include "chat/xmpp/account.h"

/* Follows a message's token in the id of its picture. */
#define OUTGOING_PICTURE_SUFFIX ".picture"

typedef struct {
    char *token;
    char *place;
    char *body;
    char *caption; /* This and the next are NULL if there is no picture. */
    char *description;
    char *state;
    char *replaces;
    GStrv buttons;
    gboolean encrypted;
    gboolean unsaved;
} Outgoing;

Outgoing outgoing_of(const Account *account, const ChatMessage *message);
void outgoing_clear(Outgoing *outgoing);

/* Appends the picture at `url` and its caption; or, if `url` is NULL, the message with its board as
 * text. The place must be ready, and the result must not be sent before the next commit. Returns
 * FALSE, and appends nothing, if the message must be encrypted and cannot be. */
gboolean outgoing_write(Account *account, const Outgoing *outgoing, const char *url, GString *out);

/* The stanza that puts the message's buttons under it, to be freed. `id` is what a reply would call
 * the message. The place must be ready. */
char *outgoing_buttons(Account *account, const Outgoing *outgoing, const char *id);
