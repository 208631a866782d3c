/* Telling people that their commands could not be stored: at once where a message needs no commit,
 * and otherwise as soon as the database works again. */
#pragma once

#include "chat/chat.h"
#include "store/places.h"

typedef struct Apologies Apologies;

Apologies *apologies_new(World *world);
void apologies_free(Apologies *apologies);

/* Notes a command of this turn. `id` may be NULL. */
void apologies_note_command(Apologies *apologies, Chat *chat, const Place *place, const char *id);

void apologies_roll_back(Apologies *apologies, Chat *chat);
void apologies_end_turn(Apologies *apologies, gboolean committed);

/* For a receipt that is no letter's. */
void apologies_take_receipt(Apologies *apologies, const ChatReceipt *receipt);

/* A place that could not be told at once, to be freed; or NULL. It is owed again if the turn fails.
 */
Place *apologies_next_owed(Apologies *apologies, Store *store);
