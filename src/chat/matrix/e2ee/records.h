/* What is stored for other users, who must not be able to fill the disk or touch each other's.
 * A record's name is its user's id, a space, and the rest. */
#pragma once

#include "chat/matrix/api.h"

/* Notes the time in the record, and stores it. */
void records_save(Api *api, const char *prefix, const char *name, Json *record);

/* If the user has too many, forgets those that were saved longest ago. */
void records_trim(Api *api, const char *prefix, const char *user);

/* Forgets everyone's that have not been saved for so long. */
void records_prune(Api *api, const char *prefix, int64_t age);
