/* What a finished game does to its players' ratings and totals. */
#pragma once

#include "host/say.h"

/* For a game that has just got its result. Fills in the seats' ratings, but does not save it. */
void rating_record(Host *host, Game *game);

/* "1662?", as it stands now, to be freed; NULL if the player has had no rated game. */
char *rating_text(Host *host, int64_t player);
