/* The message that shows a game: what was played, the whole board, and who is to move. */
#pragma once

#include "host/say.h"
#include "host/style.h"

const Style *announce_style(const Host *host, const Place *place);

/* A legal cell to give as an example. The position must have one. */
int announce_example(const Position *position);

void announce_in(Host *host, const Game *game, const Place *place);
void announce_to_followers(Host *host, const Game *game);
