/* The delivered messages that are no boards, so that a reply or a reaction to one can be
 * understood. */
#pragma once

#include "store/store.h"

/* What a message of the bot's asked. All are 0 if it asked nothing. */
typedef struct {
    int64_t game;
    int64_t question; /* The game_question() of that game when the message was written. */
    int64_t signs_up; /* The tournament that it asked people to join. */
} Said;

/* Notes that the outbox's message, unless it is a board, was delivered under the network's id. Call
 * before removing it. */
void store_said_add(Store *store, int64_t id, const char *token, const char *chat_id, int64_t time);

/* Returns whether the bot has such a message in the place. */
gboolean store_said_find(Store *store, int64_t place, const char *chat_id, Said *said);

void store_said_prune(Store *store, int64_t before);
