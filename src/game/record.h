/* A game's moves so far, together with the position that they lead to. */
#pragma once

#include "game/position.h"

typedef struct {
    Position position;
    uint8_t moves[CELLS];
    int plies;
} Record;

Record record_start(void);

/* Plays `cell` if it is legal, and says whether it was. */
MoveCheck record_play(Record *record, int cell);

/* NO_CELL before the first move. */
int record_last_move(const Record *record);
