/* A game as text, emoji, words, a picture or JSON. Pure functions; the caller frees each result. */
#pragma once

#include <glib.h>

#include "game/record.h"

/* No board ends in a line break. */
char *render_emoji(const Record *record);
char *render_text(const Record *record);
char *render_words(const Record *record);

/* In pixels. */
#define PICTURE_WIDTH 720
#define PICTURE_HEIGHT 720

/* A PNG; NULL in a build without cairo. */
GBytes *render_picture(const Record *record);

/* The boardUpdate object. `result` differs from the position's own after a resignation. */
char *render_json(const Record *record, Outcome result, int64_t game, const char *x_name,
                  const char *o_name);
/* The same under another type, so that no program takes it for the state of a game. */
char *render_replay_json(const Record *record, Outcome result, int64_t game, const char *x_name,
                         const char *o_name);
