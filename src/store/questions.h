/* The coach's part of the store: what the engine has yet to answer, so that a restart can ask it
 * again, and the games that the coach must look out for. */
#pragma once

#include <stdint.h>

#include "game/record.h"
#include "store/store.h"

/* The values are stored. */
typedef enum {
    QUESTION_HINT = 0,
    QUESTION_REVIEW = 1,
    QUESTION_DRAW = 2,
} QuestionKind;

typedef struct {
    int64_t id;
    QuestionKind kind;
    int64_t game;
    int step;
    int64_t player;
    char *name; /* The asker's, where the question was put. */
    int64_t place;
    char *thread;
} Question;

void question_free(Question *question);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Question, question_free)

/* Sets its id. */
void store_question_add(Store *store, Question *question);
/* NULL if there is none. */
Question *store_question_get(Store *store, int64_t id);
void store_question_remove(Store *store, int64_t id);

/* An array of int64_t, the oldest first. */
GArray *store_question_ids(Store *store);

/* The id, or 0. */
int64_t store_question_of(Store *store, QuestionKind kind, int64_t player);
int64_t store_questions_count(Store *store, QuestionKind kind);

/* The ids of the puzzles that a player has open in a place, as int64_t. */
GArray *store_puzzles_open(Store *store, int64_t player, int64_t place);

/* Whether any of the records passes through the position of a public rated game that is running,
 * and has at least `plies` moves. */
gboolean store_rated_on_the_way(Store *store, const Record *records, int count, int plies);
