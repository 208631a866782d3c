/* What a player is called in a place. Each name is to be freed. */
#pragma once

#include "chat/chat.h"
#include "host/core/core.h"
#include "model/game.h"

/* As people wrote it, for JSON and game records. It is not fit for a sentence. */
char *names_plain(Core *core, const Game *game, Side side, const Place *place);
/* The same for JSON and records, in which words such as "a former player" are always English. */
char *names_for_programs(Core *core, const Game *game, Side side, const Place *place);

/* Fit for a sentence: no markup or command can come out of it. */
char *names_shown(Core *core, const Game *game, Side side, const Place *place);

/* The same, in a form that makes the player's client notify them. */
char *names_to_call(Core *core, const Game *game, Side side, const Place *place);

/* The name that a player has chosen, or else the one that they go by as this user. Fit for a
 * sentence. */
char *names_of_user(Core *core, int64_t player, const ChatUser *user);
