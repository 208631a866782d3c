/* Sends the host's messages, a few at a time, and finds out what became of each. */
#pragma once

#include "chat/xmpp/room.h"

/* For ChatOps. */
gboolean outbound_ready(Chat *chat, const char *place);
void outbound_send(Chat *chat, const ChatMessage *message);
void outbound_release(Chat *chat);
void outbound_roll_back(Chat *chat, ChatNotice *notices, guint count);

/* One of our messages has come back from a room or an archive, under `id`. */
void outbound_delivered(Account *account, const char *token, const char *id, int64_t time);
/* Whoever answers a message has it, although the ping that was to show so is still out. */
void outbound_answered(Account *account, const ChatEvent *answer);
void outbound_bounced(Account *account, const Jid *from, Stanza *error);

/* Settles all messages under way to a room, or to anywhere if that is NULL. */
void outbound_settle_all(Account *account, const Room *room, ChatFate fate);
