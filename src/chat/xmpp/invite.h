/* Invitations to rooms, and remembering them over restarts. */
#pragma once

#include "chat/xmpp/room.h"

gboolean invite_is_one(Stanza *message);
void invite_take(Account *account, const Jid *from, Stanza *message);

/* Adds the rooms of earlier invitations. The configured ones must have been added. */
void invite_recall(Account *account);

/* The room has turned out to be one. */
void invite_confirm(Room *room);

/* Frees the room. */
void invite_forget(Room *room);

/* The config has been read again, and names these rooms. */
void invite_reconfigure(Account *account, const char *const *rooms);
