/* Puts the bot's words in the outbox, worded for the place that is to read them. */
#pragma once

#include "host/core/core.h"
#include "lang/lang.h"
#include "model/game.h"
#include "model/message.h"

/* How many messages, other than boards, may wait for a place before it gets no more than it must.
 */
enum {
    BACKLOG_MAX = 250
};

/* Posts a message in the place's present thread. The caller still clears the message. */
void say_message(Core *core, const Place *place, Message *message);

/* `mention` is the identity of someone to notify, or NULL. */
void say_text(Core *core, const Place *place, const char *mention, const char *text);
void say_phrase(Core *core, const Place *place, const char *mention, const Phrase *phrase);
#define say(core, place, mention, ...) say_phrase(core, place, mention, PHRASE(__VA_ARGS__))

/* Puts the game's present challenge or offer to someone, so that a reply or a thumb can answer it.
 */
void say_question(Core *core, const Place *place, const char *mention, const Game *game,
                  const char *text);

/* A reply follows the name of whoever it answers; in a direct chat it begins with a capital
 * instead. The first of these returns such a text, to be freed. */
char *say_format_reply(const Core *core, const Place *place, const char *name, const char *text);
void say_reply_text(Core *core, const Place *place, const char *name, const char *text);

/* Says it in every place that follows the game. */
void say_phrase_to_followers(Core *core, const Game *game, const Phrase *phrase);
#define say_to_followers(core, game, ...) say_phrase_to_followers(core, game, PHRASE(__VA_ARGS__))
