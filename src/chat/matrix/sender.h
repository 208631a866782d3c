/* Sends the host's messages, one at a time in each room, at the pace that the server allows. */
#pragma once

#include "chat/matrix/account.h"

Sender *sender_new(MatrixAccount *account);
/* What is under way is reported lost. */
void sender_free(Sender *sender);

/* As the ChatOps of the same names. */
gboolean sender_ready(const Sender *sender, const char *place);
gboolean sender_rationed(const Sender *sender);
void sender_send(Sender *sender, const ChatMessage *message);
void sender_release(Sender *sender);
void sender_drop_prepared(Sender *sender);

/* After each sync: forgets the refusals that a mute has turned out to explain. */
void sender_review(Sender *sender);

/* One of our messages has come back in a sync, maybe from before a restart. */
void sender_echoed(Sender *sender, const char *place, const char *token, const char *id,
                   int64_t time);
