/* A game's moves so far, together with the position that they lead to. */
#pragma once

#include "game/position.h"

typedef struct {
    Position position;
    uint8_t moves[CELLS];
    int plies;
} Record;

/* Who makes the move that follows so many others. */
static inline Side side_of_ply(int ply)
{
    return ply % 2 == 0 ? SIDE_X : SIDE_O;
}

/* Until then a game can be cancelled, and no clock runs. */
static inline bool record_both_moved(const Record *record)
{
    return record->plies >= 2;
}

Record record_start(void);

/* Plays `cell` if it is legal, and says whether it was. */
MoveCheck record_play(Record *record, int cell);

/* Replays moves, as far as they are legal, and says whether all were. */
bool record_from(Record *record, const uint8_t *moves, int count);

/* The game as it stood after so many of its moves. */
Record record_until(const Record *record, int plies);

Record record_turned(const Record *record, int symmetry);

/* Whether the record, after `count` moves, had just the marks that these legal moves make, in
 * whatever order it came by them. */
bool record_passes_through(const Record *record, const uint8_t *moves, int count);

/* For showing a game that may have ended early: with a result, it has no legal cells. */
Record record_ended(const Record *record, Outcome result);

/* NO_CELL before the first move. */
int record_last_move(const Record *record);
