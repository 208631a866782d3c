/* The interface that every computer player implements, and the list of them. */
#pragma once

#include "ai/mind.h"

typedef struct {
    Position position; /* Has a legal move. */
    uint64_t seed;     /* The player's only source of chance. */
    int milliseconds;  /* For a player that thinks by the clock. */
} AiTask;

typedef struct {
    const char *level; /* What people type, and what is stored with a game. */
    bool instant;      /* Needs no search, so it gets neither a thread nor a mind. */

    /* Returns a legal cell. Runs on any thread, and should return soon once `stop` is set. */
    int (*choose)(Mind *mind, const AiTask *task, const atomic_bool *stop);
} AiPlayer;

extern const AiPlayer ai_random, ai_easy, ai_medium, ai_hard, ai_expert;

#define AI_LEVEL_NAMES "random, easy, medium, hard or expert"

/* Weakest first, ending in NULL. The first is the default. */
extern const AiPlayer *const ai_players[];

/* In any case. NULL if there is none, or no name. */
const AiPlayer *ai_player_find(const char *level);

/* The same, but the default in place of NULL. */
const AiPlayer *ai_player_or_default(const char *level);

/* Advances a seed, and returns 32 random bits. */
uint64_t ai_roll(uint64_t *seed);
