/* A game as one line of text, which docs/interfaces.md defines. */
#pragma once

#include "store/games.h"

#define SHEET_WORD "uttt"

typedef struct {
    int64_t game; /* 0 if it was read: anyone can write one, so it must not pass for ours. */
    char *names[2];
    Record record;
    Outcome result;
} Sheet;

/* To be freed. */
char *sheet_write(const Game *game, const char *x_name, const char *o_name);

/* `text` is what follows the first word. Returns NULL, or what is wrong, to be freed. If a number
 * stands at the end, it is put in `ply`. */
char *sheet_read(Sheet *sheet, const char *text, int *ply);
void sheet_clear(Sheet *sheet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sheet, sheet_clear)
