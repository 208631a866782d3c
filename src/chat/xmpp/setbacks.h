/* Places whose messages bounce: how long each rests, and when to give a message up. */
#pragma once

#include "chat/xmpp/account.h"

GHashTable *setbacks_new(void);

gboolean setbacks_is_resting(const Account *account, const char *place);

/* Notes a bounce from `jid`, and returns the message's fate. Only one whose cause is `passing` is
 * worth another try. */
ChatFate setbacks_note_bounce(Account *account, const char *place, const char *jid,
                              const char *condition, gboolean passing);
void setbacks_note_delivery(Account *account, const char *place);
