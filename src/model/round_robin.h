/* The arithmetic of a round robin: who meets whom, by the Berger tables, and who leads. */
#pragma once

#include <glib.h>

#include "game/position.h"

enum {
    ENTRANTS_MIN = 3,
    ENTRANTS_MAX = 16,
    PAIRINGS_MAX = ENTRANTS_MAX * (ENTRANTS_MAX - 1),
};

/* The values are stored. */
typedef enum {
    PAIRING_WAITS = 0,
    PAIRING_RUNS = 1,
    PAIRING_PLAYED = 2,
    PAIRING_FORFEITED = 3, /* The loser did not play it. */
    PAIRING_VOID = 4,      /* Neither side scores. */
} PairingState;

typedef struct {
    int round;       /* Counted from 1. */
    int entrants[2]; /* By side. They are counted from 0, in the order of signing up. */
    PairingState state;
    Outcome result;
    int64_t game; /* 0 if none was begun. */
} Pairing;

typedef struct {
    int size; /* How many entrants there are. */
    gboolean has_left[ENTRANTS_MAX];
    int count;
    Pairing pairings[PAIRINGS_MAX]; /* In the order of their rounds. */
} RoundRobin;

/* Fills in the pairings for `size` entrants. With `twice`, each pair meets again on swapped sides.
 */
void round_robin_draw(RoundRobin *event, gboolean twice);

/* The entrant who has no pairing in a round, or -1. */
int round_robin_bye(const RoundRobin *event, int round);

/* A line of the table. A win is two half points, and the tiebreak is counted in quarter points. */
typedef struct {
    int entrant;
    int rank; /* From 1. Entrants whom nothing tells apart share one. */
    int half_points;
    int tiebreak; /* Sonneborn-Berger. */
    int played;   /* With a win by forfeit, but not a loss by one. */
} Score;

/* Fills in the table, the best first, and returns its length. Ties on points and tiebreak are
 * broken by the games among those tied. Someone who has left without playing half of their games
 * is not in the table, and the games against them count for nothing. */
int round_robin_scores(const RoundRobin *event, Score scores[ENTRANTS_MAX]);

/* What a side gets for a result. */
int half_points_for(Outcome result, Side side);
