/* The player that holds nothing back. */
#include "ai/player.h"

static int choose(Mind *mind, const AiTask *task, const atomic_bool *stop)
{
    return mind_think(mind, &task->position, task->milliseconds, stop).cell;
}

const AiPlayer ai_expert = {.level = "expert", .choose = choose};
