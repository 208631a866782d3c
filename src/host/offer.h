/* Offers in a running game: a draw, or a takeback. */
#pragma once

#include "host/request.h"

/* Whether an offer stands that this player has made, or is to answer. */
gboolean offer_is_from(const Game *game, int64_t player);
gboolean offer_is_for(const Game *game, int64_t player);

/* For a sender of whom the above holds. */
void offer_accept(Request *request, Game *game);
void offer_decline(Request *request, Game *game);
void offer_withdraw(Request *request, Game *game);
