/* A challenge or a game, with its two seats, and the questions that can be asked of it. */
#pragma once

#include "game/clock.h"
#include "game/record.h"
#include "model/place.h"

/* How many moves each side must have made for a result to change ratings. */
enum {
    MOVES_TO_BE_RATED = 5
};

/* In a field that has a bit for each side. */
enum {
    BOTH_SIDES = 1 << SIDE_X | 1 << SIDE_O
};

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
    ENDING_CLAIMED = 8,   /* The opponent stayed away from a game that had no clock. */
    ENDING_FORFEITED = 9, /* The loser made no move in a game of a tournament. */
} GameEnding;

typedef enum {
    GAME_PLAIN = 0,
    /* Its players found each other by !seek, so the second is not in the game's home. */
    GAME_APART = 1,
    /* Its home plays the bot, by vote. The challenger's seat has a player who is nobody. */
    GAME_TOGETHER = 2,
    GAME_LESSON = 3, /* A puzzle whose moves are those of ai/lesson.h. */
    GAME_RETRY = 4,  /* Against the bot, from a position of an earlier game. */
} GameKind;

typedef enum {
    OFFER_NONE = 0,
    OFFER_DRAW = 1,
    OFFER_UNDO = 2,
} Offer;

typedef enum {
    TURN_UNCALLED = 0, /* No clock runs: the game has none, or the board has yet to go out. */
    TURN_RUNNING = 1,
    TURN_REMINDED = 2,
    TURN_OVERDUE = 3, /* The opponent has been told that they may claim the win. */
} TurnStage;

/* One side of a game, and who plays it. */
typedef struct {
    int64_t player; /* 0 for the bot, and for the free seat of an open challenge. */
    char *identity; /* The player's identity that last used the seat. */
    char *label;    /* The name under which the seat was taken. */
    int64_t place;  /* Where the seat was taken, or 0. */
    int64_t left;   /* The time on a live clock at the start of the turn. */

    /* The player's rating after a rated game, or 0, and what that game added to it. */
    int64_t rating;
    int64_t gain;
    gboolean unsure;

    /* These two are read from the player, and are not saved with the game. */
    char *chosen_name;
    int64_t practice; /* Moves made so far, counted only while the player is new. */
} Seat;

/* The timing of the present turn. */
typedef struct {
    int64_t place; /* Where the player on turn is called to move. */
    int64_t began; /* In the served time of that place's account. */
    TurnStage stage;
} Turn;

typedef struct {
    int64_t id; /* 0 until the game is saved. */
    GameStatus status;
    GameKind kind;
    int64_t tournament;  /* Or 0. */
    int64_t vote_window; /* In a game that a room plays together, how long a vote lasts. */
    int64_t home;        /* The place in which the game was made. */
    gboolean private;
    gboolean casual;
    gboolean toss; /* The sides are drawn when the game begins. */
    Side challenger;
    char *level;     /* How well the bot plays. NULL in a game between people. */
    char *code;      /* While the free seat waits for whoever has a code, the hash of that code. */
    unsigned opened; /* A bit for each side that has agreed to spectators. */
    /* The same for a place in the web lobby. A room that is listed agrees for both. */
    unsigned listed;
    char *key; /* The secret in the link to its page. NULL until it has had a link. */
    Seat seats[2];
    Record record;
    Record puzzle; /* In a puzzle, all moves to the end of the solution. Otherwise no moves. */
    int step;      /* Counts moves and takebacks, so that no two boards of a game have the same. */

    /* In a retry, the earlier game, and how many of its moves this one began with. Else 0. */
    int64_t origin;
    int start;
    /* The move that a hint named, and the step that it was for, counted from 1; or 0. */
    int hint;
    int hint_step;

    Offer offer;
    Side offerer;
    int64_t offered;       /* When the offer was made. */
    unsigned spent_offers; /* A bit for each side and kind of offer made since the last move. */

    Clock clock;
    Turn turn;
    unsigned warned; /* A bit for each side that has been told that its live clock is low. */
    unsigned capped; /* A bit for each side whose gain in rating was held back. */
    unsigned hinted; /* A bit for each side that has been told that a bare number is no move. */
    int64_t rematch; /* The latest rematch that was offered, or 0. */
    Outcome result;
    GameEnding ending;
    int64_t created;
    int64_t updated;
    int64_t due; /* No deadline of the game passes before this time. 0 once it is over. */
} Game;

void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)
void seat_clear(Seat *seat);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Seat, seat_clear)

gboolean game_is_puzzle(const Game *game);
/* Whether it is between people and not casual. */
gboolean game_is_rated(const Game *game);
/* Whether the engine may give its opinion while it runs. */
gboolean game_allows_advice(const Game *game);
/* Whether it is rated, and has gone on for long enough that a result would change ratings. */
gboolean game_stakes_ratings(const Game *game);

/* Whether strangers may find it on the web, and see it without its key. */
gboolean game_is_published(const Game *game);
/* Whether its first board is still the present one. */
gboolean game_has_just_begun(const Game *game);

/* Whether the player holds either seat. */
gboolean game_seats(const Game *game, int64_t player);
/* Whether the game waits for the player, to move or to accept. */
gboolean game_awaits(const Game *game, int64_t player);
/* For these two the player must hold a seat. */
Side game_side_of(const Game *game, int64_t player);
Side game_side_against(const Game *game, int64_t player);

gboolean game_bot_plays(const Game *game, Side side);
gboolean game_bot_is_on_turn(const Game *game);

/* Whether the side is that of a room which plays together. */
gboolean game_room_plays(const Game *game, Side side);
/* Whether such a game is running, and the room is on turn. */
gboolean game_takes_votes(const Game *game);

/* Whether it is a game of a tournament, in which the player on turn has yet to make a move. They
 * have game_time_to_show_up() for that, and none of it comes off their clock. */
gboolean game_awaits_first_move(const Game *game);
int64_t game_time_to_show_up(const Game *game);

/* Whether the present turn is timed: the game has a clock, a person is on turn, and both sides have
 * moved or it is a game of a tournament. */
gboolean game_turn_is_timed(const Game *game);
/* A live clock is one such as 5+3. A daily one, such as 2d, gives a time for each move. */
gboolean game_has_live_clock(const Game *game);

gboolean game_has_offer(const Game *game);
gboolean game_has_offer_from(const Game *game, int64_t player);
gboolean game_has_offer_for(const Game *game, int64_t player);

/* Whether the game has a challenge or an offer for the player to answer. */
gboolean game_asks(const Game *game, int64_t player);
/* A number that tells the game's present challenge or offer from any other that it has had. 0 if it
 * has none. */
int64_t game_question(const Game *game);

/* The side that a person plays in a puzzle. */
Side game_puzzle_solver(const Game *game);
/* The next move of a running puzzle's solution, whichever side makes it. */
int game_puzzle_next_cell(const Game *game);

/* Whether the side's player is taken to be in a room, and to read the game there. */
gboolean game_is_played_in(const Game *game, Side side, const Place *room);
/* The identity by which to notify a side's player in a place. NULL if they do not play there. */
const char *game_identity_in(const Game *game, Side side, const Place *place);

/* Whether the seat's player still needs the rules explained beside each board. */
gboolean seat_is_new(const Seat *seat);
/* Whether the seat's player has had themselves erased. */
gboolean seat_is_forgotten(const Seat *seat);
