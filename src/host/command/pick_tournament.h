/* Works out which tournament a command is about. */
#pragma once

#include "host/command/request.h"
#include "model/tournament.h"

/* In a room, its latest. In a direct chat, the one with the number, if that is not 0; else the only
 * unfinished one that the sender has a part in or shares a room with; else their last. NULL if
 * there is none that they may see. If there are several it refuses, and returns NULL. */
Tournament *pick_tournament(Request *request, int64_t number);

/* Whether the room has a tournament that the sender could join, or leave. */
gboolean pick_tournament_is_open(const Request *request);
gboolean pick_tournament_has_sender(const Request *request);
/* Whether the tournament with this id is open, and the sender is not yet in it. */
gboolean pick_tournament_takes(const Request *request, int64_t id);
