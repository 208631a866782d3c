#include "game/record.h"

#include <string.h>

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

bool record_from(Record *record, const uint8_t *moves, int count)
{
    *record = record_start();
    while (record->plies < count && record_play(record, moves[record->plies]) == MOVE_LEGAL)
        continue;
    return record->plies == count;
}

Record record_until(const Record *record, int plies)
{
    Record earlier;

    record_from(&earlier, record->moves, plies < record->plies ? plies : record->plies);
    return earlier;
}

Record record_turned(const Record *record, int symmetry)
{
    Record turned = record_start();

    for (int ply = 0; ply < record->plies; ply++)
        record_play(&turned, SQUARES * square_turned(record->moves[ply] / SQUARES, symmetry) +
                                 square_turned(record->moves[ply] % SQUARES, symmetry));
    return turned;
}

bool record_passes_through(const Record *record, const uint8_t *moves, int count)
{
    if (count > record->plies)
        return false;
    for (int ply = 0; ply < count; ply++) {
        const uint8_t *same = memchr(record->moves, moves[ply], (size_t)count);
        if (same == NULL || side_of_ply((int)(same - record->moves)) != side_of_ply(ply))
            return false;
    }
    return true;
}

Record record_ended(const Record *record, Outcome result)
{
    Record ended = *record;

    if (result != OUTCOME_OPEN) {
        ended.position.outcome = (uint8_t)result;
        ended.position.forced = ANY_BOARD;
    }
    return ended;
}

int record_last_move(const Record *record)
{
    return record->plies > 0 ? record->moves[record->plies - 1] : NO_CELL;
}
