/* Questions for the engine other than its own moves: hints, reviews, retries, who is ahead, and
 * whether to take a draw.
 *
 * A question is stored with the command that asked it, and answered when a worker has had time. */
#pragma once

#include "host/core/core.h"
#include "model/game.h"
#include "store/questions.h"

enum {
    OPEN_QUESTIONS_MAX = 50
};

typedef enum {
    COACH_ASKED,
    COACH_STILL_BUSY, /* The asker's last question of this kind has yet to be answered. */
    COACH_QUEUE_FULL, /* OPEN_QUESTIONS_MAX of this kind are waiting. */
} CoachAdmission;

/* Stores a question about the game, and sets its id. */
CoachAdmission coach_ask(Core *core, Question *question, const Game *game);

/* Keeps the move that a hint has named, for the game's page. */
void coach_note_hint(Core *core, Game *game, int cell);

/* Searches again for the answers that a restart or a failed commit has left owing. */
void coach_resume(Core *core);

/* Whether an opinion on the record could help in a rated game: the record, or a mirror image of it,
 * passes through the present position of one of the player's own, or of a public one. Other
 * people's private games are left out, since a refusal would give their position away. */
gboolean coach_is_copy_of_rated(Core *core, int64_t player, const Record *record);
