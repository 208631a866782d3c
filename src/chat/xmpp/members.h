/* Who belongs to a room that can be encrypted, present or not. */
#pragma once

#include "chat/xmpp/stanza.h"

typedef struct Room Room;

typedef struct {
    GHashTable *affiliations; /* JID -> the name of its list */
    int lists_due;
    int64_t asked; /* 0 if they must be asked for again. */
} Members;

void members_init(Members *members);
void members_clear(Members *members);
/* The room's requests must have been cancelled. */
void members_reset(Members *members);

/* Asks the room unless that has been done lately. FALSE until it has answered. */
gboolean members_are_known(Room *room);

/* Takes the muc#user element of a presence, or of a message from the room itself. */
void members_take_change(Room *room, Stanza *details);

/* Everyone but the bot who may read the room, as borrowed JIDs. The array is to be freed. */
GPtrArray *members_list(const Room *room);
