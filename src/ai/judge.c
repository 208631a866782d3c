#include "ai/judge.h"

enum {
    PLIES_SEARCHED = 4,
    PLAYOUTS = 1000,
    /* In random games from the start, X's lead is about half of this. */
    CLEAR_LEAD = PLAYOUTS / 5,
};

static bool forces_win(const Position *position, Side side, int plies)
{
    uint8_t cells[CELLS];
    bool chooses = position->turn == side;

    if (position->outcome != OUTCOME_OPEN || plies == 0)
        return position->outcome == side_wins(side);
    for (int i = position_legal_cells(position, cells); i-- > 0;) {
        Position next = *position;
        position_play(&next, cells[i]);
        if (forces_win(&next, side, plies - 1) == chooses)
            return chooses;
    }
    return !chooses;
}

static Outcome play_out(Position position, uint64_t *seed)
{
    uint8_t cells[CELLS];

    for (int count; (count = position_legal_cells(&position, cells)) > 0;) {
        *seed = *seed * UINT64_C(6364136223846793005) + 1;
        position_play(&position, cells[(*seed >> 33) % (uint64_t)count]);
    }
    return (Outcome)position.outcome;
}

bool ai_is_winning(const Position *position, Side side)
{
    /* Fixed, so that asking again gets the same answer. */
    uint64_t seed = 1;
    int lead = 0;

    if (forces_win(position, side, PLIES_SEARCHED))
        return true;
    if (forces_win(position, side_other(side), PLIES_SEARCHED))
        return false;
    for (int i = 0; i < PLAYOUTS; i++) {
        Outcome outcome = play_out(*position, &seed);
        lead += (outcome == side_wins(side)) - (outcome == side_wins(side_other(side)));
    }
    return lead > CLEAR_LEAD;
}
