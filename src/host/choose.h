/* Which game a command is about. */
#pragma once

#include "host/request.h"

typedef gboolean GameTest(const Game *game, const Request *request);

gboolean game_seats(const Game *game, int64_t player);
gboolean game_awaits(const Game *game, int64_t player); /* To move, or to accept. */
/* The player must be seated. */
Side game_side_of(const Game *game, int64_t player);

Viewer choose_viewer(const Request *request);

/* Whether the game is in this place, as far as the sender may know. */
gboolean choose_is_here(const Game *game, const Request *request);
gboolean choose_may_see(const Game *game, const Request *request);
gboolean choose_is_running(const Game *game, const Request *request);
gboolean choose_is_senders(const Game *game, const Request *request);
gboolean choose_is_senders_turn(const Game *game, const Request *request);

void choose_filter(GPtrArray *games, GameTest *test, const Request *request);
/* Filters only if some game passes, and says whether one did. */
gboolean choose_prefer(GPtrArray *games, GameTest *test, const Request *request);

/* "#3, #4 and #9", to be freed. */
char *choose_numbers(const GPtrArray *games, const char *conjunction);

/* The game if the sender may see it here. Otherwise refuses and returns NULL. */
Game *choose_visible(Request *request, int64_t id);

/* The sender's open games that pass the test: those of this thread, else of this place, else,
 * in a direct chat, of any. */
GPtrArray *choose_own(const Request *request, GameTest *test);

/* The sender's running games as above, or just game `id` if that is not 0. If there is none, it
 * refuses, with the reason, and returns NULL. */
GPtrArray *choose_running(Request *request, int64_t id);

/* Refuses, and says so, if the sender may be a player of such a game here who needs a seat code. */
gboolean choose_refuse_namesake(Request *request, GameStatus status);

/* Takes the only game out of a list that is not empty. If there are more, asks which is meant and
 * returns NULL. */
Game *choose_only(Request *request, GPtrArray *games);

/* The same for a command that ends the game, which reaches into another place only if `named`. */
Game *choose_to_end(Request *request, GPtrArray *games, gboolean named);

/* The sender's last game with a result: of this place, else, in a direct chat, of any. Or NULL. */
Game *choose_last_own(const Request *request);

/* Game `id`, if it has begun; with 0, the sender's last, else this place's. Or refuses, and NULL.
 */
Game *choose_to_look_back(Request *request, int64_t id);

/* The game whose board the command replies to, or 0. `step` may be NULL. */
int64_t choose_answered(const Request *request, int *step);

/* The game that the command gives the number of, else the one that it replies to, else 0. */
int64_t choose_named(const Request *request);

/* Makes sure that the sender's place hears of a game that they act on. */
void choose_follow(const Request *request, const Game *game);

gboolean choose_is_awaited(Host *host, const Place *place, int64_t player);
