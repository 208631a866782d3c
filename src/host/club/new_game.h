/* Creates games from plain descriptions. Each is stored as a challenge, and is to be freed;
 * referee_begin() starts it. */
#pragma once

#include "ai/player.h"
#include "chat/chat.h"
#include "host/core/core.h"
#include "model/game.h"

/* How many games and challenges of their own making a player may have open. */
enum {
    OPEN_GAMES_MAX = 100,
    GUEST_OPEN_GAMES_MAX = 5,
};

/* What a challenger asks for. */
typedef struct {
    Side side; /* The challenger's. */
    gboolean toss;
    gboolean casual;
    Clock clock;
    const AiPlayer *level; /* For the bot. NULL for the operator's choice. */
} Terms;

typedef struct {
    const Place *home;
    gboolean private;
    int64_t player; /* The challenger, who is this user. */
    const ChatUser *user;
    Terms terms;
} GamePlan;

/* `limit` is one of the two above. */
gboolean new_game_is_allowed(Core *core, int64_t player, int limit);

/* Against the person in `opponent`, or anyone if that seat is empty. */
Game *new_game_against_person(Core *core, const GamePlan *plan, const Seat *opponent);
/* Against whoever brings the code. */
Game *new_game_against_code(Core *core, const GamePlan *plan, const char *code);
Game *new_game_against_bot(Core *core, const GamePlan *plan);
/* The plan's home against the bot, by votes that last for `window`. Its player has no seat. */
Game *new_game_together(Core *core, const GamePlan *plan, int64_t window);

/* For people whom the bot pairs. The seats, the terms, the tournament and the key are the model's,
 * and X is the challenger. */
Game *new_game_of_seats(Core *core, const Place *home, const Game *model);

/* On the terms of `old` with the sides swapped, and followed where that was. The plan's own terms
 * are not used. */
Game *new_game_rematch(Core *core, const GamePlan *plan, Game *old);
