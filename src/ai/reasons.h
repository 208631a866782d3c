/* Why one move is worse than another, in terms that a newcomer can see on the board. Each reason is
 * a plain fact about the two moves, found without the engine. */
#pragma once

#include "game/position.h"

/* In order of weight. Each says what is true of the worse move, and not of the better one. */
typedef enum {
    REASON_MISSED_WIN,    /* The better move wins the game. */
    REASON_ALLOWED_WIN,   /* The opponent can win the game with `cell`. */
    REASON_MISSED_BOARD,  /* The better move takes `board`. */
    REASON_FREED_TO_TAKE, /* The opponent has a free move, and can take `board`. */
    REASON_SENT_TO_TAKE,  /* The opponent is sent to `board`, and can take it. */
    REASON_GAVE_FREE_MOVE,
    REASON_MISSED_BLOCK, /* The better move blocks a row in `board`, where one is still open. */
    REASON_TRAPPED,      /* After the opponent's `cell`, every move gives a board or a free move. */
    REASON_SENT_TO_BLOCK,    /* The opponent is sent to `board`, and can block a row there. */
    REASON_MISSED_THREAT,    /* The better move threatens to take `board`. */
    REASON_SENT_TO_THREATEN, /* The opponent is sent to `board`, and can threaten to take it. */
    REASON_NONE,
} ReasonKind;

typedef struct {
    ReasonKind kind;
    int board;
    int cell;
} Reason;

/* Both cells must be legal. */
Reason reasons_compare(const Position *position, int worse, int better);

/* The legal move that most plainly throws something away, beside `better`. Its reason is one of
 * REASON_ALLOWED_WIN, REASON_FREED_TO_TAKE, REASON_SENT_TO_TAKE and REASON_GAVE_FREE_MOVE. NO_CELL
 * if there is none. */
int reasons_find_pitfall(const Position *position, int better, Reason *reason);

/* What a legal move does in its own board. */
bool reasons_takes(const Position *position, int cell);
bool reasons_blocks(const Position *position, int cell);
/* It gives its side two in a row with the third cell free, in a board where that side had none. */
bool reasons_threatens(const Position *position, int cell);

/* How good a legal move looks at first sight. The higher, the better. */
int reasons_first_sight(const Position *position, int cell);
