/* Works out which game a command is about. A function that refuses the request returns NULL. */
#pragma once

#include "host/command/request.h"
#include "store/games.h"

/* Tests of a game, for narrowing a list of them down. */
typedef gboolean GameTest(const Game *game, const Request *request);

/* Whether the game is shown in the request's place, as far as the sender may know. */
gboolean pick_is_here(const Game *game, const Request *request);
gboolean pick_may_see(const Game *game, const Request *request);
gboolean pick_is_in_thread(const Game *game, const Request *request);
gboolean pick_is_any(const Game *game, const Request *request);
gboolean pick_is_running(const Game *game, const Request *request);
gboolean pick_is_senders(const Game *game, const Request *request);
gboolean pick_is_senders_turn(const Game *game, const Request *request);
gboolean pick_is_played_from_a_direct_chat(const Game *game, const Request *request);

/* Removes the games that fail the test. */
void pick_filter(GPtrArray *games, GameTest *test, const Request *request);
/* The same, but only if some game passes. Returns whether one did. */
gboolean pick_prefer(GPtrArray *games, GameTest *test, const Request *request);

/* The sender, as someone who looks at the place's games. */
Viewer pick_viewer(const Request *request);

/* "#3, #4 and #9", to be freed. */
char *pick_numbers(const Request *request, const GPtrArray *games, Sentence conjunction);

/* The game whose board the command replies to, or 0. `step`, which may be NULL, gets that board's
 * step. */
int64_t pick_answered(const Request *request, int *step);
/* The game whose number the command gives, else the one that it replies to, else 0. */
int64_t pick_named(const Request *request);

/* The game with that number, if the sender may see it here. Otherwise it refuses. */
Game *pick_visible(Request *request, int64_t id);

/* The sender's open games that pass the test: those of this thread, else those of this place, else,
 * in a direct chat, those of any place. */
GPtrArray *pick_own(const Request *request, GameTest *test);

/* The sender's running games, chosen as by pick_own(); or just game `id`, if that is not 0. Refuses
 * if there is none. */
GPtrArray *pick_running(Request *request, int64_t id);

/* Takes the only game out of a list that is not empty. If there are more, it refuses and asks which
 * is meant. */
Game *pick_only(Request *request, GPtrArray *games);
/* The same for a command that ends the game. That reaches into another place only if the game was
 * `named`. */
Game *pick_to_end(Request *request, GPtrArray *games, gboolean named);

/* The sender's last game that has a result: of this place, else, in a direct chat, of any. NULL if
 * there is none. */
Game *pick_last_own(const Request *request);
/* One of the sender's running games, by preference one that waits for them; else this place's
 * latest. NULL if there is none. */
Game *pick_likeliest(const Request *request);
/* Game `id`, if it has begun. With an id of 0, the sender's last game, else this place's. Otherwise
 * it refuses. */
Game *pick_to_look_back(Request *request, int64_t id);

/* Refuses if the sender has the name of a player here who would need a seat code to be known again.
 * Returns whether it did. */
gboolean pick_refuse_namesake(Request *request, GameStatus status);

/* Makes sure that the sender's place hears of a game that they act on. A page needs no telling. */
void pick_follow(const Request *request, const Game *game);

/* Whether a game that is shown in the request's place is waiting for its sender. */
gboolean pick_is_sender_awaited(const Request *request);

/* If the sender has an unfinished game that is damaged, refuses with that, and returns TRUE. */
gboolean pick_refuse_damaged(Request *request);
