/* Games and talk as the JSON that pages and programs read. docs/interfaces.md describes it. No
 * address is ever part of it. */
#pragma once

#include "store/talk.h"
#include "web/site.h"

/* The boardUpdate for a player of the game, or for any other `player`, such as 0. */
json_object *view_game(Core *core, const Game *game, int64_t player);

/* `is_earlier` if it was said before the stream began. */
json_object *view_talk(const Game *game, const TalkLine *line, gboolean is_earlier);

/* What the page calls a side. To be freed. */
char *view_name(Core *core, const Game *game, Side side);

/* What the lobby shows the visitor. */
json_object *view_lobby(const Visit *visit);

/* Whether the clock of the player on turn is running. */
gboolean view_clock_runs(const Game *game);
