/* A message about a tournament. All that happens at one time goes into one bulletin, so that the
 * room gets as few as will do. */
#pragma once

#include "host/core/core.h"
#include "lang/lang.h"
#include "model/tournament.h"

typedef struct {
    Core *core;
    const Tournament *tournament;
    Place *room; /* With the tournament's thread. */
    Prose prose;
    char *standings;
} Bulletin;

/* For the tournament's room. */
Bulletin bulletin_new(Core *core, const Tournament *tournament);
void bulletin_clear(Bulletin *bulletin);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bulletin, bulletin_clear)

/* Sends it, unless it is empty. While the tournament is open, a yes in answer to it signs up. */
void bulletin_send(const Bulletin *bulletin);

/* `name` is the opener's, and is fit for a sentence. */
void bulletin_add_opening(Bulletin *bulletin, const char *name);
/* A sentence that takes an entrant's name, and the number of entrants. */
void bulletin_add_person(Bulletin *bulletin, Sentence sentence, int entrant);
void bulletin_add_result(Bulletin *bulletin, const Pairing *pairing);
void bulletin_add_table(Bulletin *bulletin);
/* The games that have just begun, and who has none. */
void bulletin_add_round(Bulletin *bulletin);
/* For a round that is passed over: the pairings that a block has decided. */
void bulletin_add_empty_round(Bulletin *bulletin);
/* Where the players find their boards: an array of Sentence, which may repeat. */
void bulletin_add_directions(Bulletin *bulletin, const GArray *ways);
void bulletin_add_winners(Bulletin *bulletin);

/* Sends any place the table and the games that are running. */
void bulletin_show_standings(Core *core, const Tournament *tournament, const Place *place);
