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
    const Language *language;
    BoardNotes notes;
    gboolean pictured;
    gboolean inked;
    gboolean in_one_line;
    gboolean narrow;           /* For a style in emoji alone. */
    const char *names[2];      /* For boardUpdate; NULL if there is to be none. */
    const char *const *labels; /* The picture's, or NULL. */
    const char
        *caption; /* With labels: what goes with the picture in place of the message's text. */
} BoardDrawing;

/* Each returns the bytes for a Message's `drawing`. */
GBytes *drawing_of_board(const BoardDrawing *board);
GBytes *drawing_of_chart(const Chances *chances, const char *const *labels,
                         const Language *language);

/* The texts in such bytes, which may name people; and the same bytes with as many others in their
 * place. Each result is to be freed. */
GStrv drawing_words(GBytes *drawing);
GBytes *drawing_with_words(GBytes *drawing, GStrv words);

/* Whether such bytes, which may be NULL, call for a picture. */
gboolean drawing_has_picture(GBytes *drawing);
/* That picture as a PNG, or NULL if it cannot be drawn. This is slow, and safe on any thread. */
GBytes *drawing_paint(GBytes *drawing);

/* Hands the message to the chat, with its board as text and with the picture, which may be NULL. */
void drawing_send(Chat *chat, const char *place, const Message *message, GBytes *png);
