/* Sends a ChatNotice after a failed commit, while the rest of the account starts again. */
#pragma once

#include "chat/matrix/account.h"

/* Whether a notice can be sent there now. In an encrypted room everyone must have the present key
 * already, because sharing a key needs a commit. */
gboolean rollback_notice_ready(const MatrixAccount *account, const char *place);

/* The notice is tried once, and gets no receipt. */
void rollback_notice_send(MatrixAccount *account, const ChatMessage *message);
