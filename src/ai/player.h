/* The interface that every computer player implements, and the list of them. */
#pragma once

#include <stdatomic.h>

#include "game/position.h"

typedef struct {
    Position position; /* Has a legal move. */
    uint64_t seed;     /* The player's only source of chance. */
} AiTask;

typedef struct {
    const char *level; /* What people type, and what is stored with a game. */
    bool instant;      /* Needs no search, so it is not worth a thread. */

    /* Returns a legal cell. Runs on any thread, and should return soon once `stop` is set. */
    int (*choose)(const AiTask *task, const atomic_bool *stop);
} AiPlayer;

extern const AiPlayer ai_random;

/* Weakest first, ending in NULL. The first is the default. */
extern const AiPlayer *const ai_players[];
