/* The board or chart in a stored message. It is drawn only when the message is sent: the moves take
 * a tenth of the room, and many boards are outdated before their turn comes. */
#pragma once

#include "chat/chat.h"
#include "model/message.h"
#include "render/render.h"
#include "render/style.h"

/* A board, and how its place is to see it. */
typedef struct {
    Record record;
    Outcome result; /* It differs from the position's own after a resignation. */
    const Style *style;
    gboolean pictured;
    gboolean inked;
    gboolean in_one_line;
    const char *names[2]; /* For boardUpdate; NULL if there is to be none. */
} BoardDrawing;

/* Each returns the bytes for a Message's `drawing`. */
GBytes *drawing_of_board(const BoardDrawing *board);
GBytes *drawing_of_chart(const Chances *chances);

/* Fails for a chart, and for damaged bytes. The names are borrowed from the bytes. */
gboolean drawing_read_board(GBytes *drawing, BoardDrawing *board);

/* The picture that was drawn last, since a board often goes to several places. It starts as zeros.
 */
typedef struct {
    GBytes *subject;
    GBytes *png;
    char *words;
    int height;
} PictureCache;

void picture_cache_clear(PictureCache *cache);

/* Draws the message's board or chart, if it has one, and hands the message to the chat. */
void drawing_send(PictureCache *cache, Chat *chat, const char *place, const Message *message);
