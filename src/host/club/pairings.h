/* The games of a running tournament: beginning them, and taking in their results. The caller saves
 * the tournament. */
#pragma once

#include "host/voice/bulletin.h"

/* These two are for the next round of a live tournament, and for all rounds of a daily one. */
gboolean pairings_any_playable(Core *core, const Tournament *tournament, const Place *room);
/* A pairing that cannot be played is decided at once. `ways` gets a Sentence for each player, which
 * says where their board is. It may be NULL if none is playable. */
void pairings_begin(Core *core, Tournament *tournament, const Place *room, GArray *ways);

/* Ends the games of entrants who have left, takes in the results, and withdraws whoever has not
 * shown up. All that it changes is added to the bulletin. */
void pairings_collect(Core *core, Tournament *tournament, Bulletin *bulletin);

/* The tournament is being cancelled. A game in which both sides have moved becomes an ordinary one,
 * and any other is called off. Returns whether any goes on. */
gboolean pairings_release(Core *core, Tournament *tournament);
