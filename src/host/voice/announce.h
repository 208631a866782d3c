/* Tells places of a game, each as it has chosen: by every board, by one board that is edited, or by
 * the result alone. */
#pragma once

#include "host/voice/caption.h"
#include "model/message.h"
#include "render/render.h"

/* Shows the board in every place that follows the game. Returns whether any chat among those calls
 * the player on turn. */
gboolean announce_to_followers(Core *core, const Game *game, Occasion occasion);

/* Sends a place a whole new board, even if it has chosen edits or results. */
void announce_in(Core *core, const Game *game, const Place *place, Occasion occasion);
/* The same, but a place that has the compact style gets a square board. */
void announce_in_full(Core *core, const Game *game, const Place *place, Occasion occasion);

/* Moves a side's player from a room to a private place, and puts the present board there. Returns
 * the sentence that says where that is, or SAY_NOTHING if they do not play in the room. */
Sentence announce_in_private(Core *core, const Game *game, Side side, const Place *room);

/* On a free move the player has chosen a board. This asks for the cell, in a message of its own
 * because an arrow counts only once on each. */
void announce_ask_for_cell(Core *core, const Game *game, const Place *asked_in, int board);

/* A direct chat of the player's that goes through no room, by preference on the room's account. To
 * be freed; NULL if there is none. */
Place *announce_direct_chat_of(Core *core, int64_t player, const Place *room);

/* A page can call nobody. So whoever has taken a seat on one, in a game between people, is called
 * in their direct chat if they have one. The caller saves the game. */
void announce_move_seats_to_chats(Core *core, Game *game);

/* Has a message notify those of the two players who play in the place. */
void announce_mention_both(const Game *game, Side first, const Place *place, Message *message);

/* The places in which a side's player hears of the game. */
GPtrArray *announce_places_of_side(Core *core, const Game *game, Side side);
/* Sends a side's player a line in one of those places, and notifies them. */
void announce_to_side_in(Core *core, const Game *game, Side side, const Place *place,
                         const Phrase *phrase);
/* The same in all of them. Returns whether they include `here`, which may be NULL. */
gboolean announce_phrase_to_side(Core *core, const Game *game, Side side, const Place *here,
                                 const Phrase *phrase);
#define announce_to_side(core, game, side, here, ...) \
    announce_phrase_to_side(core, game, side, here, PHRASE(__VA_ARGS__))

/* The same for a deadline. A player who has left the game's room, or plays on a page, is told in
 * their direct chat instead, if they have one. */
void announce_reminder(Core *core, const Game *game, Side side, const Phrase *phrase);
/* Tells the player on turn how little time they have left. */
void announce_low_clock(Core *core, const Game *game, int64_t left);

/* A board that is no game's present one. */
typedef struct {
    const Record *record;
    Outcome result; /* With one, no cell is offered. */
    BoardNotes notes;
    /* These are for a picture. Without a caption it has the message's text. */
    GStrv labels;
    const char *caption;
} PastBoard;

/* These give a message such a board, or a chart, in the place's style. The message must have its
 * text. */
void announce_add_board(Core *core, const Place *place, const PastBoard *past, Message *message);
void announce_add_chart(Core *core, const Place *place, const Chances *chances, GStrv labels,
                        Message *message);
