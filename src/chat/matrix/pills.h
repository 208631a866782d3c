/* Mentions, which every client writes in its own way. */
#pragma once

#include "chat/matrix/rooms.h"

/* The cleaned body of an m.text, to be freed, with each mention made a plain name or user id, and
 * the bot's made its name. Adds the ids of the other members whom it mentions, borrowed from the
 * room, to `mentioned`. A reply loses the quotation with which it begins. */
char *pills_read(Json *content, gboolean is_reply, const MatrixRoom *room, const char *own_id,
                 GPtrArray *mentioned);
