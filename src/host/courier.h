/* Commits the turn's work, and carries letters from the outbox to the chats once they are durable.
 * Places take turns, and each chat says how many letters it can have under way. */
#pragma once

#include "chat/chat.h"
#include "store/outbox.h"
#include "store/places.h"

typedef struct Courier Courier;

/* Called inside a transaction, with the place, game and step of a letter that starts a clock. */
typedef void CourierCall(void *data, const Letter *letter);

Courier *courier_new(Store *store, World *world, CourierCall *called, void *data);
/* Frees the attached chats too. */
void courier_free(Courier *courier);

void courier_attach(Courier *courier, Chat *chat);
/* NULL if the account is not served by this process. */
Chat *courier_chat(const Courier *courier, const char *account);

/* NULL past the last. */
Chat *courier_nth_chat(const Courier *courier, guint index);

/* Queues a letter for a saved place, and fills in its id, place, token and time. */
void courier_post(Courier *courier, const Place *place, Letter *letter);

/* Drops the letters for a place that will never be reached again. */
void courier_discard(Courier *courier, const Place *place);

/* Notes a place that must be told if this turn's commit fails. */
void courier_expect_answer(Courier *courier, Chat *chat, const Place *place, const char *id);
/* Writes to those that could not be told at the time. */
void courier_make_amends(Courier *courier);

/* Whether the receipt is for a letter. It is written down by one of the next two. */
gboolean courier_take_receipt(Courier *courier, const Chat *chat, const ChatReceipt *receipt);
void courier_write_receipts(Courier *courier);

gboolean courier_commit(Courier *courier, GError **error);

/* Whether any letter may be waiting to be sent. */
gboolean courier_has_letters(const Courier *courier);
/* Whether no letter awaits its receipt. */
gboolean courier_is_idle(const Courier *courier);
