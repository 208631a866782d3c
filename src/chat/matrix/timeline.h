/* One room's part of a sync: its state, and which of its events are for the bot to act on. */
#pragma once

#include "chat/matrix/account.h"

/* The member of a room's part under which the events missing before its timeline are put. */
#define TIMELINE_GAP "org.utttd.gap"

gboolean timeline_has_gap(const MatrixAccount *account, Json *part);

void timeline_note_tombstone(MatrixAccount *account, const char *id, Json *part);

/* Unless `live`, all its messages are history. */
void timeline_take(MatrixAccount *account, const char *id, Json *part, gboolean live);
void timeline_take_left(MatrixAccount *account, const char *id, Json *part, gboolean live);
