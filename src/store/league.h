/* The points that people have won in a room's recent games. */
#pragma once

#include "store/games.h"

typedef struct {
    int64_t player;
    char *name; /* The chosen one, or else that of their last game there. */
    int half_points;
    int played;
} LeagueLine;

/* An array of LeagueLine, for the games between people that were made in the viewer's place and
 * have ended since a time. Forfeits do not count. Of people with equal points, whoever has won more
 * of them against the others comes first, and then whoever needed fewer games. */
GArray *store_league(Store *store, Viewer viewer, int64_t since, int limit);
