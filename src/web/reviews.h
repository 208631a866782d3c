/* The review of a finished game, for the graph on its page. The engine makes one at a time, so that
 * spectators cannot keep it from its games. */
#pragma once

#include "web/site.h"

/* Answers with the review, or with 202 if the visitor should ask again soon. */
void reviews_serve(const Visit *visit);
