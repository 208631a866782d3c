/* Tells the host of new contacts, of rooms entered for the first time, and of invitations that
 * have led nowhere. */
#pragma once

#include "chat/xmpp/room.h"

/* Call once the account's rooms have been added. `has_run` says that the database has served this
 * account before: if it holds no record of entries, its rooms are then taken to be old ones. */
void arrivals_start(Account *account, gboolean has_run);

/* The bot has let this JID see its presence. */
void arrivals_contact(Account *account, const char *jid);

/* The bot is in the room, and knows its features. */
void arrivals_room(Room *room);
void arrivals_forget(Room *room);

/* The bot gives up on joining. Does nothing unless a person awaits it there. */
void arrivals_failed(Room *room, ChatTurnedAway why);
