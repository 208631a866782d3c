/* A game as the one line of text that !export gives and !replay reads. docs/interfaces.md defines
 * it. */
#pragma once

#include "model/game.h"

#define EXPORT_WORD "uttt"

typedef struct {
    int64_t
        game; /* 0 if it was read from text: anyone can write that, so it must not pass for ours. */
    char *names[2];
    Record record;
    Outcome result;
} ExportedGame;

typedef enum {
    EXPORT_READ,
    EXPORT_MALFORMED,
    EXPORT_ILLEGAL_MOVE, /* The record then holds the moves before it. */
    EXPORT_WRONG_RESULT,
} ExportReading;

/* The word for how a game ended. NULL if it has not, or was declined. */
const char *export_ending(GameEnding ending);

/* The line, to be freed. */
char *export_write(const Game *game, const char *x_name, const char *o_name);

/* `text` is what follows EXPORT_WORD. If a number stands at its end, that is put in `ply`. */
ExportReading export_read(ExportedGame *exported, const char *text, int *ply);

void export_clear(ExportedGame *exported);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ExportedGame, export_clear)
