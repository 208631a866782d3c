/* The move that a prompt gives as an example of what to type. */
#pragma once

#include "host/voice/caption.h"

/* A legal cell to give as an example. The position must have one. */
int example_cell(const Position *position);
/* A legal move that can be read off the board, in the shortest form that the place takes. */
char *example_move(Audience audience, const GameView *view);

/* Whether the board shows the numbers of the legal cells. If not, it shows the boards' names. */
gboolean example_is_by_number(const GameView *view);
