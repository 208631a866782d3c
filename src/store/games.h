/* Challenges and games, and the places that follow them. */
#pragma once

#include "game/record.h"
#include "store/places.h"

/* The values of both enums are stored. */
typedef enum {
    GAME_CHALLENGE = 0,
    GAME_RUNNING = 1,
    GAME_OVER = 2,
} GameStatus;

typedef enum {
    ENDING_NONE = 0,
    ENDING_PLAYED_OUT = 1,
    ENDING_RESIGNED = 2,
    ENDING_CANCELLED = 3,
    ENDING_DECLINED = 4,
    ENDING_EXPIRED = 5,
} GameEnding;

typedef struct {
    int64_t player; /* 0 for the bot, and for the free seat of an open challenge. */
    char *identity; /* The one that last used the seat. */
    char *label;    /* The name under which the seat was taken. */
    /* These two are the player's, and are not saved with the game. */
    char *chosen_name;
    int64_t practice;
} Seat;

typedef struct {
    int64_t id; /* 0 until it is saved. */
    GameStatus status;
    int64_t home;
    gboolean private;
    gboolean casual;
    gboolean toss;
    Side challenger;
    char *level; /* NULL between people. */
    Seat seats[2];
    Record record;
    Outcome result;
    GameEnding ending;
    int64_t created;
    int64_t updated;
    int64_t due; /* When it expires, or 0. */
} Game;

/* Someone who looks at the games of a place. They see a private one only if they play in it, or
 * while the place is private: a room can be opened, or made anew under an old address. */
typedef struct {
    int64_t place;
    gboolean in_private;
    int64_t player;
} Viewer;

void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

/* NULL if there is none. */
Game *store_game_get(Store *store, int64_t id);

void store_game_save(Store *store, Game *game);
/* A cheaper save, when only the record, `updated` and `due` have changed. */
void store_game_save_move(Store *store, const Game *game);

/* Each list owns its games, and has the most recently active first. */
GPtrArray *store_games_of_player(Store *store, int64_t player); /* All that are not over. */
GPtrArray *store_games_in_place(Store *store, Viewer viewer, GameStatus status, int limit);
/* The newest game in the place that has a result, or NULL. */
Game *store_game_last_finished(Store *store, Viewer viewer);
int64_t store_games_count_in_place(Store *store, Viewer viewer);

/* Arrays of int64_t ids. */
GArray *store_games_due(Store *store, int64_t time);
GArray *store_games_awaiting_bot(Store *store);

gboolean store_game_is_followed(Store *store, int64_t game, int64_t place);
gboolean store_game_is_in_thread(Store *store, int64_t game, const Place *place);

/* With a `player`, the place follows only until they play from another. */
void store_game_follow(Store *store, const Game *game, const Place *place, int64_t player);
void store_game_unfollow_others(Store *store, int64_t game, int64_t place, int64_t player);
