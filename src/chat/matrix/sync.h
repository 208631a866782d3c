/* The sync loop: each answer is made whole, with its gaps filled, and then taken in one turn. */
#pragma once

#include "chat/matrix/account.h"

Sync *sync_start(MatrixAccount *account);
void sync_free(Sync *sync);

/* Stores the token, if it has moved. Talk alone is not worth a commit: reading it twice is
 * harmless. */
void sync_save(Sync *sync);

/* The time up to which all events have been taken, or 0. */
int64_t sync_heard_until(const Sync *sync);
/* Brings that time up to date without waiting for news. */
void sync_hurry(Sync *sync);
