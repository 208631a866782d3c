/* Requests about the nodes that an account publishes (XEP-0163). */
#pragma once

#include "chat/xmpp/account.h"

/* The id of the item in a node that holds only one. */
#define PEP_ONLY_ITEM "current"

/* `jid` is NULL for our own account. Those requests may rest on new keys, so they are sent after
 * the next commit, and never if it fails. The others go at once. */
void pep_fetch(Account *account, const char *jid, const char *node, IqDone *done, void *data);
void pep_follow(Account *account, const char *jid, const char *node);
/* For anyone to read. `item` is XML. */
void pep_publish(Account *account, const char *node, const char *id, const char *item, IqDone *done,
                 void *data);
/* Lets anyone read a node that another client has made. */
void pep_open_up(Account *account, const char *node, IqDone *done, void *data);

/* The items in the reply to a fetch, or NULL. */
Stanza *pep_items(Stanza *reply);

/* Whether the reply to a fetch says what the node holds, be that nothing. */
gboolean pep_is_conclusive(Stanza *reply);
