/* A message that goes out after a failed commit, while the rest of the account starts again. */
#pragma once

#include "chat/matrix/account.h"

/* In an encrypted room, only if everyone has the present key: to share one needs a commit. */
gboolean last_word_ready(const MatrixAccount *account, const char *place);

/* Tried once, with no receipt. */
void last_word_send(MatrixAccount *account, const ChatMessage *message);
