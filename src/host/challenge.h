/* Making challenges. */
#pragma once

#include "host/request.h"

/* Whether the sender may have one more game. Refuses if not. */
gboolean challenge_has_room(Request *request);
