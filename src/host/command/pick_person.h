/* Works out which person a command names.
 *
 * Each person_*() search returns whether it found anyone, so that a command can try the kinds that
 * it allows, in turn, with one PersonMatch. */
#pragma once

#include "host/command/request.h"

/* It starts as zeros. */
typedef struct {
    GPtrArray *people; /* A ChatUser for each player that matches. NULL while there is none. */
    gboolean by_address;
    gboolean is_bot; /* The name stands for the bot, whoever else has one like it. */
} PersonMatch;

void person_match_clear(PersonMatch *match);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PersonMatch, person_match_clear)

/* Searches those whom the command mentions, and then those in its place. The very same spelling
 * goes before a like one, and the name as typed goes before its person_bare_name(). */
gboolean person_here(PersonMatch *match, const Request *request, const char *name);

/* Finds everyone in the place whose name has these words in it, as Ann Lee has "ann". */
gboolean person_by_part(PersonMatch *match, const Request *request, const char *name);

/* Finds whoever the command mentions under this name. That tells namesakes apart. */
gboolean person_mentioned(PersonMatch *match, const Request *request, const char *name);

/* Finds the owner of an address on the chat's network, present or not. */
gboolean person_by_address(PersonMatch *match, const Request *request, Chat *chat,
                           const char *address);

/* Finds the one person whom the command mentions, however their client has written that. */
gboolean person_by_mention(PersonMatch *match, const Request *request);

/* The one person of a match that has people. If it has several, this refuses with their names and
 * returns NULL. */
const ChatUser *person_only(const PersonMatch *match, Request *request);

/* Whether a name looks like the bot's, or like that of someone in the place other than the sender.
 */
gboolean person_could_be_mistaken(const Request *request, const char *name);

/* A name without the @, quotes or colon that a client or a habit puts around it. To be freed. */
char *person_bare_name(const char *name);

/* A list of the names in the place that are nearest to one that nobody has. It may be empty, and is
 * to be freed. */
char *person_suggest(const Request *request, const char *name);
