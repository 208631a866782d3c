/* Tells places of a game, each in its own way: every board, one that is edited, or only the result.
 */
#pragma once

#include "host/caption.h"

const Style *announce_style(const Host *host, const Place *place);
gboolean announce_would_flood(const Host *host, const Place *place, const Style *style);

/* Whether the place's state is to go with its boards. */
gboolean announce_wants_state(const Host *host, const Place *place);

/* Gives a letter a board, in the place's style. With a `result`, no cell is offered. */
void announce_draw(Host *host, const Place *place, const Record *record, Outcome result,
                   Letter *letter);
void announce_chart(Host *host, const Place *place, const Chances *chances, Letter *letter);

/* A whole new board, whatever the place's setting. */
void announce_in(Host *host, const Game *game, const Place *place, Occasion occasion);
/* The same, but never as a strip. */
void announce_in_full(Host *host, const Game *game, const Place *place, Occasion occasion);
/* Returns whether any of them calls the player on turn. */
gboolean announce_to_followers(Host *host, const Game *game, Occasion occasion);

/* To the places that will see no board before the last. */
void announce_start(Host *host, const Game *game);

/* A line that notifies a player, wherever they play. Returns whether that includes `here`, which
 * may be NULL. */
gboolean announce_to_side(Host *host, const Game *game, Side side, const Place *here,
                          const char *format, ...) G_GNUC_PRINTF(5, 6);
