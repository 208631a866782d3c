/* Puts the bot's words in the outbox, with each place's own prefix. */
#pragma once

#include "host/internal.h"
#include "host/sentences.h"
#include "store/games.h"

/* The messages other than boards that may wait for a place, before it gets no more that can be
 * helped. */
enum {
    BACKLOG_MAX = 250
};

const char *say_prefix(const Host *host, const Place *place);

/* The letter stays the caller's to clear. */
void say_letter(Host *host, const Place *place, Letter *letter);

/* `mention` is the identity to notify, or NULL. */
void say(Host *host, const Place *place, const char *mention, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* In a room the text, which is not empty, follows the name. */
void say_reply(Host *host, const Place *place, const char *name, const char *text);

/* In every place that follows the game. */
void say_to_followers(Host *host, const Game *game, const char *mention, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
