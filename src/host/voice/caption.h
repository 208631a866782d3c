/* The words above and below a board. Each text is to be freed. */
#pragma once

#include "host/core/core.h"
#include "model/game.h"
#include "render/style.h"

/* Why a board is being shown. */
typedef enum {
    OCCASION_MOVE,
    OCCASION_TAKEBACK,
    OCCASION_INTRODUCTION, /* The place has not seen the game before. */
} Occasion;

/* A game as it is about to be shown in one place. */
typedef struct {
    Core *core;
    const Game *game;
    const Place *place;
    const Style *style;
    Occasion occasion;
} GameView;

/* Above the board: what has just happened. */
char *caption_heading(const GameView *view);
/* Below the board: who has won, or who is to move and how. */
char *caption_text(const GameView *view);
/* Heading and text as one line. It begins with the name of the `notified` player, if they play in
 * the place. */
char *caption_line(const GameView *view, Side notified);

/* For a board that is edited in place: the text below it, which names nobody, and the short line
 * that follows it and notifies a player. */
char *caption_status(const GameView *view);
char *caption_notice(const GameView *view);

/* "alice (X) v bob (O), 5+3" */
char *caption_pairing(Core *core, const Game *game, const Place *place);
/* "5+3, casual", or an empty text for the usual terms. */
char *caption_terms(Audience audience, const Game *game);
/* "1662", or "1662?" for a rating that is unsure. */
char *caption_rating(Audience audience, int64_t rating, gboolean unsure);

/* Adds the sentence "X played 42 and took the centre board." */
void caption_add_move(Prose *prose, const Record *record, int ply);

/* A legal cell to give as an example. The position must have one. */
int caption_example(const Position *position);
