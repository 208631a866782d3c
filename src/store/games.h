/* Challenges and games.
 *
 * A game whose row is impossible is damaged. Whatever reads it first sets it aside: it is named in
 * the log, its row is left as it is, and these functions go on as if it were not there. */
#pragma once

#include "model/game.h"
#include "store/store.h"

/* Someone who looks at the games of a place. They see a private one only if they play in it, or
 * while the place is private: a room can be opened, or made anew under an old address. An open
 * room into which a player has brought the game sees it too. */
typedef struct {
    int64_t place;
    gboolean in_private;
    int64_t player;
} Viewer;

/* NULL if there is none. */
Game *store_game_get(Store *store, int64_t id);
Game *store_game_by_code(Store *store, const char *hash);

/* Whether store_game_get() has found the game damaged. */
gboolean store_game_is_set_aside(Store *store, int64_t id);
/* Whether there is such a game, which is damaged, and of which the viewer may know. */
gboolean store_game_is_damaged(Store *store, int64_t id, Viewer viewer);
/* The id of the viewer's own newest unfinished game that is damaged, or 0. */
int64_t store_game_damaged_of(Store *store, Viewer viewer);
/* Reads every unfinished game, so that the damaged ones are named. */
void store_games_read_open(Store *store);

void store_game_save(Store *store, Game *game);
/* A cheaper save, of just what a move changes: not `due`. */
void store_game_save_turn(Store *store, const Game *game);

/* Each list owns its games, and has the most recently active first. */
GPtrArray *store_games_of_player(Store *store, int64_t player); /* All that are not over. */
GPtrArray *store_games_in_place(Store *store, Viewer viewer, GameStatus status, int limit);
/* The running ones for which game_is_published(), without puzzles. */
GPtrArray *store_games_published(Store *store, int limit);
/* Those that were made in rooms which may be listed, the newest first. */
GPtrArray *store_challenges_to_anyone(Store *store, int limit);
/* The running game that a room plays together, or NULL. */
Game *store_game_together_in(Store *store, int64_t room);
/* Those that have a result, from before the game `before`, if that is not NULL. Puzzles are left
 * out, and so are games between two accounts that have since become one player. */
GPtrArray *store_games_finished(Store *store, int64_t player, const Game *before, int limit);
/* The newest such game in the place, or NULL. */
Game *store_game_last_finished(Store *store, Viewer viewer);
int64_t store_games_count_in_place(Store *store, Viewer viewer);

/* Arrays of int64_t ids. */
GArray *store_games_due(Store *store, int64_t time);
GArray *store_games_awaiting_bot(Store *store);

/* Those whose live clock is running. */
GArray *store_games_ticking_in(Store *store, int64_t place);

/* The ids of the puzzles that a player has open in a place, as int64_t. */
GArray *store_puzzles_open(Store *store, int64_t player, int64_t place);

/* Whether any of the records passes through the position of a public rated game that is running,
 * and has at least `plies` moves. */
gboolean store_rated_on_the_way(Store *store, const Record *records, int count, int plies);

/* The number of the newest game or challenge, or 0. */
int64_t store_games_last_id(Store *store);
gboolean store_games_any_open(Store *store);
/* Whether a live clock is running by this account's uptime. */
gboolean store_games_any_ticking(Store *store, const char *account);
