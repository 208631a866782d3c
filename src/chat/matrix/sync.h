/* The sync loop: each answer is made whole, with its gaps filled, and then taken in one turn. */
#pragma once

#include "chat/matrix/account.h"

/* Whether the database holds a token of an earlier sync. */
gboolean sync_has_begun(const Api *api);

Sync *sync_start(MatrixAccount *account);
void sync_free(Sync *sync);

/* Stores the token, if it has moved. Talk alone is not worth a commit: reading it twice is
 * harmless. */
void sync_save(Sync *sync);

/* Brings the account's `heard_at` up to date without waiting for news. */
void sync_hurry(Sync *sync);
