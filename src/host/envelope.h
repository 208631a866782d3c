/* A stored letter as a chat's message. Its board is drawn only now: the moves take a tenth of the
 * room, and many boards are outdated before they can be sent. */
#pragma once

#include "chat/chat.h"
#include "host/style.h"
#include "store/outbox.h"

/* A board, and how a place is to see it. */
typedef struct {
    Record record;
    Outcome result; /* It differs from the position's own after a resignation. */
    const Style *style;
    gboolean pictured;
    gboolean inked;
    gboolean in_one_line;
    const char *names[2]; /* For boardUpdate; NULL if there is to be none. */
} Sketch;

/* What a letter keeps as its scene, to be freed. */
GBytes *envelope_board(const Sketch *sketch);
GBytes *envelope_chart(const Chances *chances);

/* The last picture, since a board often goes to several places. It starts as zeros. */
typedef struct {
    GBytes *subject;
    GBytes *png;
    char *words;
    int height;
} Easel;

void easel_clear(Easel *easel);

void envelope_send(Easel *easel, Chat *chat, const char *place, const Letter *letter);
