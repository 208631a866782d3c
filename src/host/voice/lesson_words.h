/* The words of the first lesson. Each function takes a game of that kind. */
#pragma once

#include "lang/lang.h"
#include "model/game.h"

/* "Lesson 2 of 6." */
void lesson_words_add_title(Prose *prose, const char *gap, const Game *game);

/* What the learner has just achieved, or how it ended. */
void lesson_words_add_praise(Prose *prose, const Game *game);

/* What to do now, or once it is over, what to do next. */
void lesson_words_add_task(Prose *prose, const Game *game);

/* A kind word on a legal cell that is not the one asked for. */
void lesson_words_add_correction(Prose *prose, const Game *game, int cell);

/* The board that the present step's task names. */
int lesson_words_board(const Game *game);
