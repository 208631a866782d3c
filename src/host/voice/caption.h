/* The words above and below a board. Each text is to be freed. */
#pragma once

#include "host/core/core.h"
#include "model/game.h"
#include "model/message.h"
#include "render/style.h"

/* Why a board is being shown. */
typedef enum {
    OCCASION_MOVE,
    OCCASION_TAKEBACK,
    OCCASION_INTRODUCTION, /* The place has not seen the game before, or has asked for it. */
} Occasion;

/* A game as it is about to be shown in one place. */
typedef struct {
    Core *core;
    const Game *game;
    const Place *place;
    const Style *style;
    Occasion occasion;
} GameView;

/* Gives a message its heading, which says what has just happened, and its text, which says who has
 * won, or who is to move and how. Around an emoji board they leave out what a phone has no room
 * for. */
void caption_board(const GameView *view, Message *message);
/* Heading and text as one line. It begins with the name of the player to notify, if they play in
 * the place. */
char *caption_line(const GameView *view);

/* For a board that is edited in place: the same with a text that names nobody, and the short line
 * that follows it and notifies a player. */
void caption_edited_board(const GameView *view, Message *message);
char *caption_notice(const GameView *view);

/* What a picture has in place of the text of a board, or of an edited one. */
char *caption_picture(const GameView *view, gboolean is_edit);

/* Whether whoever is to make the next move reads this place. */
gboolean caption_calls_for_move(const GameView *view);

/* The bot has no clock, and a daily clock is shown only for the player on turn. */
gboolean caption_shows_clock(const Game *game, Side side);

/* The player who did not do the latest thing, and so needs to hear of it. */
Side caption_side_to_notify(const Game *game);

/* "alice (X) v bob (O), 5+3" */
char *caption_pairing(Core *core, const Game *game, const Place *place);
/* "5+3, casual", or an empty text for the usual terms. */
char *caption_terms(Audience audience, const Game *game);
/* "1662", or "1662?" for a rating that is unsure. */
char *caption_rating(Audience audience, int64_t rating, gboolean unsure);

/* Adds the sentence "X played 42 and took the centre board." */
void caption_add_move(Prose *prose, const Record *record, int ply);
