/* A game's present board as a PNG, for link previews. It is drawn on a thread of its own. */
#pragma once

#include "web/site.h"

Pictures *pictures_new(void);
/* Leaves the requests that still wait unanswered. */
void pictures_free(Pictures *pictures);

/* Answers the visit, now or once the picture is drawn. */
void pictures_serve(const Visit *visit);
