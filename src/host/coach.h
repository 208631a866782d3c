/* Questions for the engine other than its own moves. Each is stored with the command that put it,
 * and answered when a worker has had time for it. */
#pragma once

#include "ai/review.h"
#include "host/request.h"
#include "store/questions.h"

typedef struct {
    Host *host;
    const Question *question;
    Game *game; /* As it stands now. */
    const Place *place;
    Opinion opinion;      /* Of the present position, for all but a review. */
    const Review *review; /* Only for that. */
} Answer;

/* Refuses if the asker's last such question is still open, or too many are. */
void coach_ask(Request *request, QuestionKind kind, const Game *game);

/* Puts again what a restart or a failed commit has left unanswered. */
void coach_resume(Host *host);

/* Refuses, and says so, if the record or a mirror image of it passes through the present position
 * of a rated game: one of the sender's, or a public one. To refuse for a private one would give it
 * away. */
gboolean coach_refuse_copy(Request *request, const Record *record);

/* One for each kind, beside the command that asks. */
void hint_answer(const Answer *answer);
void review_answer(const Answer *answer);
void offer_answer(const Answer *answer);
