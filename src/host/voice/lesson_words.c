#include "host/voice/lesson_words.h"

#include "ai/lesson.h"

static const struct {
    Sentence task, correction, praise;
} steps[LESSON_STEPS] = {
    [LESSON_TAKE] = {SAY_PAGE_LESSON_TAKE, SAY_TRY_TO_TAKE, SAY_LESSON_TOOK},
    [LESSON_SEND] = {SAY_PAGE_LESSON_SEND, SAY_TRY_TO_SEND, SAY_LESSON_SENT},
    [LESSON_FREE_MOVE] = {SAY_PAGE_LESSON_FREE_MOVE, SAY_TRY_TO_TAKE, SAY_LESSON_TOOK_TWO},
    [LESSON_BLOCK] = {SAY_PAGE_LESSON_BLOCK, SAY_TRY_TO_BLOCK, SAY_LESSON_BLOCKED},
    [LESSON_KEEP_SAFE] = {SAY_PAGE_LESSON_KEEP_SAFE, SAY_TRY_TO_KEEP_SAFE, SAY_LESSON_KEPT_SAFE},
    [LESSON_WIN] = {SAY_PAGE_LESSON_WIN, SAY_TRY_TO_TAKE, SAY_LESSON_WON},
};

static LessonStep step_of(const Game *game)
{
    return lesson_step(game->record.plies);
}

static gboolean is_complete(const Game *game)
{
    return game->ending == ENDING_PLAYED_OUT;
}

int lesson_words_board(const Game *game)
{
    int cell = game_puzzle_next_cell(game);

    return step_of(game) == LESSON_SEND ? cell % SQUARES : cell / SQUARES;
}

void lesson_words_add_title(Prose *prose, const char *gap, const Game *game)
{
    prose_add(prose, gap, SAY_PAGE_LESSON, .count = step_of(game) + 1, .total = LESSON_STEPS);
}

void lesson_words_add_praise(Prose *prose, const Game *game)
{
    if (game->status == GAME_OVER)
        prose_add(prose, " ", is_complete(game) ? steps[LESSON_WIN].praise : SAY_LESSON_STOPPED);
    else if (step_of(game) > LESSON_TAKE)
        prose_add(prose, " ", steps[step_of(game) - 1].praise);
}

void lesson_words_add_task(Prose *prose, const Game *game)
{
    if (game->status == GAME_OVER)
        prose_add(prose, "\n", is_complete(game) ? SAY_LESSON_DONE : SAY_LESSON_AGAIN);
    else
        prose_add(prose, "\n", steps[step_of(game)].task, .board = lesson_words_board(game));
}

void lesson_words_add_correction(Prose *prose, const Game *game, int cell)
{
    prose_add(prose, "", steps[step_of(game)].correction, .cell = cell,
              .board = lesson_words_board(game), .other_board = cell % SQUARES,
              .square = game_puzzle_next_cell(game) % SQUARES);
}
