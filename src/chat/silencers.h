/* Who has muted the bot in each room, or thrown it out. A server tells that only once, so it is
 * stored: otherwise a restart would stop the clock of a player who has silenced the bot. */
#pragma once

#include "chat/account_state.h"

typedef struct Silencers Silencers;

/* Loads what is stored. The chat and its context must outlive the result. */
Silencers *silencers_new(Chat *chat, const ChatContext *context);
void silencers_free(Silencers *silencers);

/* The account_state_digest() of an identity, or NULL. */
const char *silencers_find(const Silencers *silencers, const char *place);

/* Whoever silenced the bot first stays on record. `identity` is NULL if it is not known. */
void silencers_note(Silencers *silencers, const char *place, const char *identity);

/* The bot can speak there again. */
void silencers_clear(Silencers *silencers, const char *place);

/* The bot is out of the room for good. The record is kept only if a game may depend on it. */
void silencers_forget_room(Silencers *silencers, const char *place);
