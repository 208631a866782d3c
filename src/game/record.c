#include "game/record.h"

Record record_start(void)
{
    return (Record){.position = position_start()};
}

MoveCheck record_play(Record *record, int cell)
{
    MoveCheck check = position_check(&record->position, cell);

    if (check == MOVE_LEGAL) {
        position_play(&record->position, cell);
        record->moves[record->plies++] = (uint8_t)cell;
    }
    return check;
}

int record_last_move(const Record *record)
{
    return record->plies > 0 ? record->moves[record->plies - 1] : NO_CELL;
}
