/* What the engine has been asked and has yet to answer, so that a restart can ask it again. */
#pragma once

#include <stdint.h>

#include "store/store.h"

/* The values are stored. */
typedef enum {
    QUESTION_HINT = 0,
    QUESTION_REVIEW = 1,
    QUESTION_DRAW = 2,
    QUESTION_AHEAD = 3,   /* Who is ahead? */
    QUESTION_RETRY = 4,   /* Which move was the worst? A game from before it is to begin. */
    QUESTION_VERDICT = 5, /* Was the first move of a retry better than the one that it replaces? */
    QUESTION_KINDS,
} QuestionKind;

typedef struct {
    int64_t id;
    QuestionKind kind;
    int64_t game;
    int step;
    int64_t player;
    char *name; /* These two are the asker's, where the question was put. */
    char *identity;
    int64_t place;
    gboolean private; /* As in that place's ChatPlace. */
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
