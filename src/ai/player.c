#include "ai/player.h"

const AiPlayer *const ai_players[] = {&ai_random, &ai_easy, &ai_medium, &ai_hard, &ai_expert, NULL};

const AiPlayer *ai_player_find(const char *level)
{
    for (const AiPlayer *const *player = ai_players; level != NULL && *player != NULL; player++) {
        if (g_ascii_strcasecmp((*player)->level, level) == 0)
            return *player;
    }
    return NULL;
}

const AiPlayer *ai_player_or_default(const char *level)
{
    const AiPlayer *player = ai_player_find(level);

    return player != NULL ? player : ai_players[0];
}

uint64_t ai_roll(uint64_t *seed)
{
    *seed = *seed * UINT64_C(6364136223846793005) + 1;
    return *seed >> 32;
}
