/* The queue of the bot's messages, and their delivery.
 *
 * A message is stored with the command that caused it, and stays until its chat gives a receipt.
 * Places take turns, and each chat says how many messages it can have under way. */
#pragma once

#include "chat/chat.h"
#include "host/core/core.h"
#include "model/message.h"
#include "model/place.h"

/* The core need not be filled in yet. Its wake() is called when a picture is ready to be sent. */
Outbox *outbox_new(Store *store, World *world, Core *core);
void outbox_free(Outbox *outbox);

/* Resumes sending what is stored for the chat's account. */
void outbox_attach(Outbox *outbox, Chat *chat);

/* Stores a message for a saved place, and fills in its id, place, token and time. */
void outbox_post(Outbox *outbox, const Place *place, Message *message);
/* Drops the messages for a place that will never be reached again. */
void outbox_discard(Outbox *outbox, const Place *place);

/* Keeps a receipt until it has been written and committed. Returns FALSE if it is for no stored
 * message. */
gboolean outbox_take_receipt(Outbox *outbox, const Chat *chat, const ChatReceipt *receipt);
gboolean outbox_has_receipts(const Outbox *outbox);
/* Writes the next receipt to the store, if there is one. `settled` gets what store_outbox_remove()
 * returns. */
gboolean outbox_write_receipt(Outbox *outbox, Message *settled);

/* Hands each chat as many messages as it is ready for. Call inside the turn's transaction. */
void outbox_prepare(Outbox *outbox);
/* One of these two follows each transaction in which the outbox had a part. */
void outbox_committed(Outbox *outbox);
void outbox_rolled_back(Outbox *outbox);

/* Whether any message may be waiting to be handed to a chat. */
gboolean outbox_has_messages(const Outbox *outbox);
/* Whether a message waits for its picture. */
gboolean outbox_is_drawing(const Outbox *outbox);
/* Whether no message awaits its picture or its receipt. */
gboolean outbox_is_idle(const Outbox *outbox);
