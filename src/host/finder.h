/* Finds the person whom a command names. Each way says whether it found anyone, so that a command
 * can try those that it allows, in turn, with one Finding. */
#pragma once

#include "host/request.h"

/* Starts as zeros. */
typedef struct {
    GPtrArray *people; /* Of ChatUser, one for each player. NULL while there is none. */
    gboolean by_address;
    gboolean is_bot; /* The name stands for the bot, whoever else has one like it. */
} Finding;

void finding_clear(Finding *finding);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Finding, finding_clear)

/* Among those whom the command mentions, and else those in its place. The very same spelling goes
 * before a like one, and the name as typed before finder_bare_name() of it. */
gboolean finder_here(Finding *finding, const Request *request, const char *name);

/* Everyone in the place whose name is like this one. */
gboolean finder_alike(Finding *finding, const Request *request, const char *name);

/* The owner of an address on the chat's network, present or not. */
gboolean finder_by_address(Finding *finding, const Request *request, Chat *chat,
                           const char *address);

/* The one person whom the command mentions, however a client has written that. */
gboolean finder_by_mention(Finding *finding, const Request *request);

/* Of a finding that has people. If it has several, refuses with their names and returns NULL. */
const ChatUser *finder_only(const Finding *finding, Request *request);

/* Whether a name, in any spelling, is the bot's here. */
gboolean finder_is_bots_name(const Request *request, const char *name);

/* Without what a client or a habit puts around a name. To be freed. */
char *finder_bare_name(const char *name);

/* A sentence, with a space before it, that offers the likeliest names in the place for one that
 * nobody has; or an empty string. To be freed. */
char *finder_suggest(const Request *request, const char *name);
