/* The links to the web board, and where they may be shown. */
#pragma once

#include "host/core/core.h"
#include "lang/lang.h"
#include "model/tournament.h"

/* Gives the game a key, if there is a web board and it has none. Returns whether it did; the caller
 * then saves the game. */
gboolean links_make_key(Core *core, Game *game);

/* The link to a game's page, to be freed. It has the key only in a place where the game is played.
 * NULL if there is no web board, or the link would not work without that key. */
char *links_to_game(const Core *core, const Game *game, const Place *place);

/* Adds a sentence with that link, if there is one. */
void links_add(Prose *prose, const char *gap, const Core *core, const Game *game,
               const Place *place);

/* A new secret for the link to a page, to be freed. */
char *links_new_key(Core *core);

/* Adds a sentence with the link to a tournament's page, if there is a web board. It has the key, so
 * it is only for the tournament's room and its people. */
void links_add_tournament(Prose *prose, const Core *core, const Tournament *tournament);

/* The link that spends a ticket, to be freed. */
char *links_to_sign_in(const Core *core, const char *ticket);
