/* Fetches the events that a sync answer left out of its timelines. */
#pragma once

#include "chat/matrix/account.h"

typedef struct Gaps Gaps;

/* `failure` is NULL if the answer is as whole as it will get. Otherwise it is worth syncing again.
 */
typedef void GapsDone(void *data, const Reply *failure);

Gaps *gaps_new(MatrixAccount *account, GapsDone *done, void *data);
/* The api's requests must have been cancelled, or have ended. */
void gaps_free(Gaps *gaps);

/* Puts the events in the answer, under TIMELINE_GAP. Borrows both arguments until `done`, which may
 * be called before this returns. */
void gaps_fill(Gaps *gaps, Json *answer, const char *since);
