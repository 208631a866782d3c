#include "ai/player.h"

#include <stddef.h>

const AiPlayer *const ai_players[] = {&ai_random, NULL};
