/* A stored letter as a chat's message. Its picture is drawn only now, since many are never sent. */
#pragma once

#include "chat/chat.h"
#include "game/record.h"
#include "store/outbox.h"

/* What a letter keeps in place of a picture, to be freed. */
GBytes *envelope_scene(const Record *shown);

void envelope_send(Chat *chat, const char *place, const Letter *letter);
