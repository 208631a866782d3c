/* Keeps people from pestering each other: who has blocked whom, and how many direct messages one
 * may cause another.
 *
 * The bot may know which address is behind a nick while the room does not, and a refusal would give
 * that away. So a block is shown only where both people go by the names under which it was made.
 * Anywhere else it only keeps direct messages and talk from coming. */
#pragma once

#include "host/command/request.h"
#include "model/game.h"
#include "store/acquaintances.h"

/* The room, as in an Acquaintance, of two people who meet in the request's place. */
const char *pestering_room_here(const Request *request);
/* The same for the two players of a game. To be freed. */
char *pestering_room_of_game(const Request *request, const Game *game);
/* Whether people in a place may go by nicks that hide their addresses. */
gboolean pestering_may_hide_addresses(const Request *request, const Place *place);

/* Whether `player` has blocked `other` in a way that may be shown in the request's place. */
gboolean pestering_bars(const Request *request, int64_t player, int64_t other);
/* The same for a room as in an Acquaintance. */
gboolean pestering_bars_in(const Request *request, const char *room, int64_t player, int64_t other);
/* Whether the player has blocked the sender's talk. */
gboolean pestering_stops_talk(const Request *request, int64_t player);

/* Whether the sender may cause the player one more direct message. If so, it is counted. */
gboolean pestering_take_nudge(const Request *request, int64_t player, NudgeKind kind);
/* The sender has accepted something from their opponent, so what each has sent was welcome. */
void pestering_note_agreement(const Request *request, const Game *game);

/* Tells the sender's opponent of an offer, within the limit on direct messages. Unless the sender
 * has seen that, they get `answer`. Both sentences take the game. */
void pestering_tell_opponent(Request *request, const Game *game, Sentence news, Sentence answer);
/* The same, to put the game's offer to them. */
void pestering_ask_opponent(Request *request, const Game *game, Sentence answer);

/* Each notes how the sender has reached a player, so that `!block` can find them. The talk has gone
 * to a place, under the sender's plain `name`. */
void pestering_note_challenge(const Request *request, const Game *game, const char *room);
void pestering_note_talk(const Request *request, int64_t player, const Place *place,
                         const char *name);
