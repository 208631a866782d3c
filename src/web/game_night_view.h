/* Tournaments and seeks as the JSON that pages and programs read. docs/interfaces.md describes it.
 */
#pragma once

#include "model/tournament.h"
#include "web/site.h"

/* Whether the visitor may see it without its key. */
gboolean game_night_view_shows(const Visit *visit, const Tournament *tournament);

/* The cross table, with the games that are running. */
json_object *game_night_view_tournament(const Visit *visit, const Tournament *tournament);

/* Adds the visitor's tournaments, their seek, and who else is waiting. */
void game_night_view_add_to_lobby(json_object *lobby, const Visit *visit);
