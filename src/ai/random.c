/* The player that takes each legal cell with equal chance. */
#include "ai/player.h"

static int choose(Mind *mind, const AiTask *task, const atomic_bool *stop)
{
    uint8_t cells[CELLS];
    int count = position_legal_cells(&task->position, cells);

    (void)mind;
    (void)stop;
    /* Even with only 32 bits of seed, the bias of the remainder is below 2^-25. */
    return cells[task->seed % (uint64_t)count];
}

const AiPlayer ai_random = {.level = "random", .instant = true, .choose = choose};
