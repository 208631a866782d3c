/* Reads what the coach says of a move, and checks each claim under rules of its own.
 *
 * To check a forced win it asks the engine's solver for the winner's moves, but trusts it in
 * nothing: it plays every defence out to the end itself. */
#pragma once

#include <glib.h>

#include "ai/engine/solve.h"
#include "game/record.h"

typedef struct {
    Solver *solver;
    int claims;
    int proofs;
} Checker;

/* Each returns NULL if every sentence is known and true. Otherwise it returns the rest of the text,
 * from the first that is not. The record ends just before the move. */
const char *checker_read_mistake(Checker *checker, const Record *before, int cell, int better,
                                 const char *text);
const char *checker_read_hint(Checker *checker, const Record *before, const char *text);
