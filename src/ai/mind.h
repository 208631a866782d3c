/* What one thread thinks with: the search and the solver, whose tables are made on first use. */
#pragma once

#include <glib.h>
#include <stdatomic.h>

#include "ai/opinion.h"

typedef struct Mind Mind;
typedef struct Net Net;

/* The net must outlive the mind. */
Mind *mind_new(const Net *net);
void mind_free(Mind *mind);

/* The next three need a position with a legal move. `stop` may be NULL. */

/* Full strength, for at most so long. */
Opinion mind_think(Mind *mind, const Position *position, int milliseconds, const atomic_bool *stop);

/* A fixed amount of work from a clean slate, so that the answer is the same on every machine. */
Opinion mind_ponder(Mind *mind, const Position *position, int depth_max, int64_t nodes_max,
                    const atomic_bool *stop);

/* The same with no limit of depth, and in an ending twice as many nodes again for the solver. */
Opinion mind_study(Mind *mind, const Position *position, int64_t nodes_max,
                   const atomic_bool *stop);

/* The nodes that the last mind_think looked at. */
int64_t mind_nodes(const Mind *mind);
