/* A stored letter as a chat's message. Its picture is drawn only now, since many are never sent. */
#pragma once

#include "chat/chat.h"
#include "render/render.h"
#include "store/outbox.h"

/* What a letter keeps in place of a picture, to be freed. */
GBytes *envelope_scene(const Record *shown);
GBytes *envelope_chart(const Chances *chances);

/* The last picture, since a board often goes to several places. It starts as zeros. */
typedef struct {
    GBytes *scene;
    GBytes *png;
    char *words;
    int height;
} Easel;

void easel_clear(Easel *easel);

void envelope_send(Easel *easel, Chat *chat, const char *place, const Letter *letter);
