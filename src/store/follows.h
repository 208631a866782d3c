/* Which places follow which games. */
#pragma once

#include "model/game.h"
#include "store/store.h"

typedef struct {
    int64_t guest;   /* If not 0, the place follows only until this player plays from another. */
    gboolean public; /* It was open to all when it began to, so its people have seen the game. */
} Following;

/* Does nothing more to a place that follows already than make it stay, if `how` has no guest. */
void store_follow(Store *store, const Game *game, const Place *place, Following how);
/* The place gets a player's boards in place of a quiet room. */
void store_follow_as_stand_in(Store *store, const Game *game, const Place *place);
void store_follow_set_thread(Store *store, int64_t game, int64_t place, const char *thread);
void store_unfollow(Store *store, int64_t game, int64_t place);
void store_unfollow_others(Store *store, int64_t game, int64_t place, int64_t guest);
/* A rematch is followed wherever its players followed the game before it. */
void store_follow_as_before(Store *store, const Game *game, const Game *before);

/* `how` may be NULL. */
gboolean store_is_followed(Store *store, int64_t game, int64_t place, Following *how);
gboolean store_is_followed_in_thread(Store *store, int64_t game, const Place *place);
int64_t store_follower_count(Store *store, int64_t game);

/* Whether it is the player's move in some other game that the place follows in its present thread.
 */
gboolean store_follow_other_game_awaits(Store *store, const Place *place, int64_t player,
                                        int64_t game);

/* Whether the place has ever followed a game in which a move was made, or follows a running one. */
gboolean store_place_had_game(Store *store, int64_t place);

/* Gives one game a setting of boards in a place, whatever the place chooses from now on. */
void store_follow_set_boards(Store *store, int64_t game, int64_t place, Boards boards);
/* Does that for each game with a clock that is running in the place, and has none yet. Returns
 * whether there was one. */
gboolean store_follow_keep_boards(Store *store, const Place *place);
gboolean store_follow_has_own_boards(Store *store, int64_t game, int64_t place);
