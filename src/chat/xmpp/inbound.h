/* Turns messages, live or archived, into the host's events. */
#pragma once

#include "chat/xmpp/room.h"

void inbound_message(Account *account, Stanza *message);

/* For an ArchiveHandler, whose data is the account or the room. */
void inbound_archived_direct(void *data, Stanza *message, const char *id, int64_t time);
void inbound_archived_in_room(void *data, Stanza *message, const char *id, int64_t time);

/* What came live, or from offline storage, while the account was catching up. */
void inbound_release_early(Account *account);
void inbound_drop_early(Account *account);

/* What came live while the room was catching up. */
void inbound_release_held(Room *room);
void inbound_drop_held(Room *room);
