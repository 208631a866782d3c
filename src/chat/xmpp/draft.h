/* One of the host's messages as stanzas. It is a copy, so it can wait for its picture's upload. */
#pragma once

#include "chat/xmpp/account.h"

/* Follows a message's token in the id of its picture. */
#define DRAFT_PICTURE_SUFFIX ".picture"

typedef struct {
    char *token;
    char *place;
    char *body;
    char *caption; /* This and the next are NULL if there is no picture. */
    char *description;
    char *state;
    char *replaces;
    gboolean encrypted;
    gboolean unsaved;
} Draft;

Draft draft_of(const Account *account, const ChatMessage *message);
void draft_clear(Draft *draft);

/* Appends the picture at `url` and its caption; or, if that is NULL, the message with its figure.
 * The place must be ready, and the result must not be sent before the next commit. FALSE, with
 * nothing appended, if it must be encrypted and cannot be. */
gboolean draft_write(Account *account, const Draft *draft, const char *url, GString *out);
