/* Challenges and games. */
#pragma once

#include "game/clock.h"
#include "game/record.h"
#include "store/places.h"

/* The values of these enums are stored. */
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
    ENDING_AGREED = 6,
    ENDING_ON_TIME = 7,
    ENDING_CLAIMED = 8, /* In a game with no clock. */
} GameEnding;

typedef enum {
    OFFER_NONE = 0,
    OFFER_DRAW = 1,
    OFFER_UNDO = 2,
} Offer;

typedef struct {
    int64_t player; /* 0 for the bot, and for the free seat of an open challenge. */
    char *identity; /* The one that last used the seat. */
    char *label;    /* The name under which the seat was taken. */
    int64_t place;  /* Where it was taken, or 0. */
    int64_t left;   /* On a live clock, at the start of the turn. */
    /* After a rated game; otherwise the rating is 0. */
    int64_t rating;
    int64_t gain;
    gboolean unsure;
    /* These two are the player's, and are not saved with the game. */
    char *chosen_name;
    int64_t practice;
} Seat;

typedef enum {
    TURN_UNCALLED = 0, /* No clock runs: there is none, or the board has yet to go out. */
    TURN_RUNNING = 1,
    TURN_REMINDED = 2,
    TURN_OVERDUE = 3, /* The opponent has been told that they may claim. */
} TurnStage;

/* The timing of the present turn. */
typedef struct {
    int64_t place; /* Where its player is called to move. */
    int64_t began; /* By the uptime of that place's account. */
    TurnStage stage;
} Turn;

typedef struct {
    int64_t id; /* 0 until it is saved. */
    GameStatus status;
    int64_t home;
    gboolean private;
    gboolean casual;
    gboolean toss;
    Side challenger;
    char *level;     /* NULL between people. */
    char *code;      /* A hash, while a seat waits for whoever has the code. */
    unsigned opened; /* A bit for each side that has agreed to spectators. */
    Seat seats[2];
    Record record;
    Record puzzle; /* The game to the end of the solution; no moves if it is not one. */
    int step;      /* Counts moves and takebacks, so that no two boards of a game have the same. */
    Offer offer;
    Side offerer;
    int64_t offered;
    unsigned
        spent_offers; /* A bit for each side and kind that has been made since the last move. */
    Clock clock;
    Turn turn;
    int64_t rematch; /* The latest that was offered, or 0. */
    Outcome result;
    GameEnding ending;
    int64_t created;
    int64_t updated;
    int64_t due; /* Nothing happens to it by itself before this. 0 once it is over. */
} Game;

static inline gboolean game_is_puzzle(const Game *game)
{
    return game->puzzle.plies > 0;
}

static inline gboolean game_is_rated(const Game *game)
{
    return game->level == NULL && !game->casual;
}

/* Someone who looks at the games of a place. They see a private one only if they play in it, or
 * while the place is private: a room can be opened, or made anew under an old address. An open
 * room into which a player has brought the game sees it too. */
typedef struct {
    int64_t place;
    gboolean in_private;
    int64_t player;
} Viewer;

void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

/* NULL if there is none. */
Game *store_game_get(Store *store, int64_t id);
Game *store_game_by_code(Store *store, const char *hash);

void store_game_save(Store *store, Game *game);
/* A cheaper save, of just what a move changes: not `due`. */
void store_game_save_turn(Store *store, const Game *game);

/* Each list owns its games, and has the most recently active first. */
GPtrArray *store_games_of_player(Store *store, int64_t player); /* All that are not over. */
GPtrArray *store_games_in_place(Store *store, Viewer viewer, GameStatus status, int limit);
/* Those that have a result and are no puzzles, from before the game `before`, if that is not NULL.
 */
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

gboolean store_games_any_open(Store *store);
/* Whether a live clock is running by this account's uptime. */
gboolean store_games_any_ticking(Store *store, const char *account);
