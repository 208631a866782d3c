/* Places that bounce our messages: how long to pause sending to each, and when to drop a message.
 */
#pragma once

#include "chat/xmpp/account.h"

/* The table for an account's `bounces`. */
GHashTable *bounces_new(void);

gboolean bounces_is_resting(const Account *account, const char *place);

/* Notes a bounce from `jid`, and returns the message's fate. A message is sent again only if the
 * cause is `passing`, such as a server that is out of reach. */
ChatFate bounces_note(Account *account, const char *place, const char *jid, const char *condition,
                      gboolean passing);
void bounces_note_delivery(Account *account, const char *place);
