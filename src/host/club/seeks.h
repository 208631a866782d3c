/* Finding an opponent: the seeks, the challenges to anyone in listed rooms, and those who want to
 * hear of either. */
#pragma once

#include "host/core/core.h"
#include "lang/lang.h"
#include "store/seeks.h"

/* The least time between two notices to one subscriber. */
#define SEEK_NOTICE_GAP (4 * HOUR)

/* Someone who is waiting for an opponent. One of `seek` and `game` is 0. */
typedef struct {
    int64_t seek;
    int64_t game; /* A challenge. */
    int64_t player;
    char *name; /* As they wrote it, but without an address. */
    Clock clock;
    gboolean casual;
    gboolean may_be_away; /* It is for a live clock, and older than a seek for one can be. */
} Waiting;

/* For how long a seek for this clock stands. */
int64_t seeks_life(Clock clock);

/* An array of Waiting: those whom the player could play, the seeks first and the oldest first. A
 * block in either direction keeps two people apart. */
GArray *seeks_waiting_for(Core *core, int64_t player);

/* Whether the game is a challenge that the player may take from outside its room. */
gboolean seeks_may_take(Core *core, const Game *game, int64_t player);

/* The challenge by which to play someone who is waiting, to be freed; or NULL. A seek is used up.
 */
Game *seeks_take(Core *core, const Waiting *waiting);

/* Stores a seek, which is to stand for so long. Subscribers are told. */
void seeks_add(Core *core, Seek *seek, int64_t life);
/* Tells subscribers of a new challenge, if it is one for strangers. */
void seeks_note_challenge(Core *core, const Game *game);

/* For a seek's timer. */
void seeks_expire(Core *core, int64_t id);

/* The command that takes it, without the prefix. To be freed. */
char *waiting_command(const Waiting *waiting);
/* "5+3, casual", to be freed. */
char *waiting_terms(Audience audience, Clock clock, gboolean casual);
