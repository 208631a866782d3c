/* What a room hears of a game that is played out of its sight, in private or in a thread. */
#pragma once

#include "host/core/core.h"
#include "model/game.h"

/* Tells each such room that a game has begun, and where it is played. */
void quiet_rooms_begin(Core *core, const Game *game);

/* Gives a game that a room follows a new thread there, if the room has chosen threads. */
void quiet_rooms_open_thread(Core *core, const Game *game, const Place *room);

/* A room has changed to results. Its running games' boards go to their players in private. */
void quiet_rooms_move_games(Core *core, const Place *room);

/* The player on turn is moving in `place`. If that is a quiet room and they have left the chat that
 * stood in for it, they get another. */
void quiet_rooms_note_move(Core *core, const Game *game, const Place *place);

/* Where to answer a player's move that was typed in a room: the thread of their one game there, or
 * the private place that has its present board. To be freed. NULL stands for the room itself. */
Place *quiet_rooms_place_to_answer(Core *core, int64_t player, const Place *room);

/* After the first game that was played out in a room, board by board, tells it of the settings. */
void quiet_rooms_suggest(Core *core, const Game *game);
