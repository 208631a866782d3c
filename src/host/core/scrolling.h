/* How far the boards that are edited in place have scrolled up. It is kept in memory, so after a
 * restart each game gets a fresh board. */
#pragma once

#include "host/core/core.h"
#include "model/place.h"

Scrolling *scrolling_new(void);
void scrolling_free(Scrolling *scrolling);

/* Somebody, or the bot, has added a message to the place. */
void scrolling_note_message(Core *core, const Place *place);
/* The place's latest message is a whole board of the game. */
void scrolling_note_board(Core *core, const Place *place, int64_t game);

/* Whether the game's latest whole board is only a few messages up. */
gboolean scrolling_is_in_reach(const Core *core, const Place *place, int64_t game);
