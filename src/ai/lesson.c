#include "ai/lesson.h"

/* X takes the three boards on the right. O never has a board to take. */
static const uint8_t moves[] = {73, 15, 57, 29, 18, 8,  75, 35, 80, 77, 45, 5,  53, 74,
                                22, 38, 26, 79, 69, 56, 49, 40, 42, 62, 76, 44, 72};

Record lesson_game(void)
{
    Record record;

    record_from(&record, moves, sizeof moves);
    return record;
}

int lesson_start(void)
{
    return (int)sizeof moves - (2 * LESSON_STEPS - 1);
}

LessonStep lesson_step(int plies)
{
    int step = (plies - lesson_start()) / 2;

    return step < 0 ? LESSON_TAKE : step > LESSON_WIN ? LESSON_WIN : (LessonStep)step;
}
