/* The first lesson: the last six moves of one game, each of which teaches one thing. The learner is
 * X, and just one move does what each step asks. */
#pragma once

#include "game/record.h"

/* In order. */
typedef enum {
    LESSON_TAKE,
    LESSON_SEND,
    LESSON_FREE_MOVE,
    LESSON_BLOCK,
    LESSON_KEEP_SAFE,
    LESSON_WIN,
    LESSON_STEPS,
} LessonStep;

/* The whole game, to its end. */
Record lesson_game(void);

/* The step that the learner is at after so many of its moves. */
LessonStep lesson_step(int plies);
/* How many moves come before the first step. */
int lesson_start(void);
